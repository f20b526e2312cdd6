import type { Credentials } from '../../../shared/contract/settings.ts';
import type { LimsSettings } from '../../../shared/settings.ts';
import { useEngine } from '../../engine/engine-provider.tsx';
import { showDone, useSignedAction } from '../../engine/use-action.ts';

export interface Connection {
  lims: LimsSettings;
  credentials?: Credentials;
}

export function useSaveConnection() {
  const { client } = useEngine();
  return useSignedAction(async (connection: Connection | { lims: null }, analyst) => {
    await client.settings.saveConnection({ ...connection, analyst });
    showDone('The connection was saved.');
  });
}
