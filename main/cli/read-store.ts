import { dataPaths, requireDataFolder } from '../data-folder/folder.ts';
import type { Store } from '../store/store.ts';

/**
 * Reads the bridge's database beside a running engine. Null if no engine has created it yet.
 * One that was created and is now lost or damaged is refused.
 */
export async function readStore<Value>(
  dataDir: string,
  read: (store: Store) => Value | Promise<Value>,
): Promise<Value | null> {
  requireDataFolder(dataDir);
  const { Store } = await import('../store/store.ts');
  const store = Store.openToRead(dataPaths(dataDir).database);
  if (!store) return null;
  try {
    return await read(store);
  } finally {
    store.close();
  }
}
