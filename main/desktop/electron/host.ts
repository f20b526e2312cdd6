import { safeStorage, session } from 'electron';
import type { Host } from '../../host.ts';
import { encryptedSecrets } from '../decisions/secrets.ts';
import type { MainWindow } from './window.ts';

export function desktopHost(personalDir: string, window: MainWindow): Host {
  // Apart from the window's, and in memory, so that no answer of the LIMS is cached.
  const network = session.fromPartition('lims', { cache: false });
  return {
    assetsDir: import.meta.dirname,
    secrets: () => encryptedSecrets(safeStorage, personalDir),
    network: {
      resolveProxy: (url) => network.resolveProxy(url),
      // Without credentials, Chromium would not sign in to a proxy.
      fetch: (url, request) => network.fetch(url, { ...request, credentials: 'include' }),
    },
    pickFolder: () => window.pickFolder(),
  };
}
