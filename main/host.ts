import type { Credentials } from '../shared/contract/settings.ts';
import type { SystemNetwork } from './lims/options.ts';

/** Where the hosted LIMS's key and secret are kept. */
export interface SecretStore {
  load(): Promise<Credentials | null>;
  save(credentials: Credentials): Promise<void>;
}

/** What differs between the desktop app and plain Node. */
export interface Host {
  /** The build's folder, which holds the workers and `renderer/`. */
  assetsDir: string;
  secrets(dataDir: string): SecretStore;
  /** Absent under plain Node, which knows only the settings' proxy and the environment's. */
  network?: SystemNetwork;
  /** Absent where there is no desktop. Resolves to null if the person cancels. */
  pickFolder?(): Promise<string | null>;
}
