import { codeOf, UserError } from '../../basics/errors.ts';
import { DEFAULT_LIMS_PORT, LOOPBACK } from '../../basics/listen.ts';
import { createDataFolder, shareDataFolder } from '../../data-folder/folder.ts';
import { timestampOf } from '../database/rows.ts';
import type { Call } from './call.ts';
import { type LimsFolder, openLimsFolder } from './folder.ts';
import * as keys from './keys.ts';
import * as licenses from './licenses.ts';
import * as organizations from './organizations.ts';
import * as packages from './packages.ts';

export type LimsAdmin = ReturnType<typeof openLimsAdmin>;

/**
 * Does what the API cannot, also beside a running server, which sees each change at its next request.
 * A folder without a LIMS gets a new lab. Each method checks its input and is one transaction.
 */
export function openLimsAdmin(dataDir: string) {
  const origin = `http://${LOOPBACK}:${DEFAULT_LIMS_PORT}`;
  createDataFolder(dataDir);
  const unlock = shareDataFolder(dataDir);
  let folder: LimsFolder;
  try {
    folder = unlessBusy(() => openLimsFolder(dataDir, { now: new Date(), origin }));
  } catch (error) {
    unlock();
    throw error;
  }

  function method<Args extends unknown[], Result>(
    mode: 'deferred' | 'immediate',
    work: (call: Call, ...args: Args) => Result,
  ): (...args: Args) => Result {
    return (...args) => {
      const call = { ...folder, time: timestampOf(new Date()) };
      const transaction = folder.database.transaction(() => work(call, ...args));
      return unlessBusy(() => transaction[mode]());
    };
  }

  // A writer takes the lock first, so that what it checks still holds when it writes.
  return {
    getLab: method('deferred', organizations.getLab),
    listLabs: method('deferred', organizations.listLabs),
    setLab: method('immediate', organizations.setLab),
    addLab: method('immediate', organizations.addLab),
    getClient: method('deferred', organizations.getClient),
    listClients: method('deferred', organizations.listClients),
    addClient: method('immediate', organizations.addClient),
    setClient: method('immediate', organizations.setClient),
    setApiAccess: method('immediate', organizations.setApiAccess),
    listLicenses: method('deferred', licenses.listLicenses),
    addLicense: method('immediate', licenses.addLicense),
    setLicense: method('immediate', licenses.setLicense),
    listPackages: method('deferred', packages.listPackages),
    addPackage: method('immediate', packages.addPackage),
    setPackage: method('immediate', packages.setPackage),
    retirePackage: method('immediate', packages.retirePackage),
    listKeys: method('deferred', keys.listKeys),
    addKey: method('immediate', keys.addKey),
    setKey: method('immediate', keys.setKey),
    renewKey: method('immediate', keys.renewKey),
    revokeKey: method('immediate', keys.revokeKey),
    close(): void {
      folder.database.close();
      unlock();
    },
  };
}

function unlessBusy<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (codeOf(error) !== 'SQLITE_BUSY') throw error;
    throw new UserError('Another program is holding the LIMS database, so nothing was changed. Try again.');
  }
}
