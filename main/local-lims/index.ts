import { isIPv6 } from 'node:net';
import type { Credentials } from '../../shared/contract/settings.ts';
import type { ReadBackRule } from '../../shared/lims/test-results.ts';
import { DEFAULT_HEADER_PREFIX } from '../../shared/settings.ts';
import { type Address, LOOPBACK, listen, type Tls } from '../basics/listen.ts';
import type { Log } from '../data-folder/log.ts';
import type { Database } from '../data-folder/sqlite.ts';
import { credentialsOf, openLimsFolder } from './admin/folder.ts';
import { ownKey } from './database/keys.ts';
import { ownLab } from './database/organizations.ts';
import { createApp } from './http/app.ts';
import { createMailer } from './mail/mailer.ts';
import { loadSmtpSettings } from './mail/smtp-settings.ts';
import { ROUTES } from './routes/index.ts';

export interface LocalLimsOptions {
  dataDir: string;
  address: Address;
  tls?: Tls;
  /** The base of public links, in place of the one stored with the lab's details. */
  publicUrl?: string;
  readBack?: ReadBackRule;
  /** Fills a new database with a demo lab. The caller checks and marks the folder. */
  demo?: boolean;
  headerPrefix?: string;
  /** The server's clock. */
  now?: () => Date;
  log: Log;
}

export interface LocalLims {
  url: string;
  labKey: Credentials;
  /** Whether it started with a base for public links, from the options or the lab's details. */
  hasPublicUrl: boolean;
  close(): Promise<void>;
}

/** Serves the embedded LIMS, setting up a lab first if the folder has none. */
export async function startLocalLims(options: LocalLimsOptions): Promise<LocalLims> {
  const { address, tls } = options;
  // It listens first, since a demo's certificates carry its address. No request is read before the next await.
  let lims: ReturnType<typeof openLims>;
  const listener = await listen((request) => lims.app.fetch(request), address, tls);
  const url = `${tls ? 'https' : 'http'}://${hostInUrl(address.host)}:${listener.port}`;
  try {
    lims = openLims(options, url);
  } catch (error) {
    await listener.close();
    throw error;
  }
  return {
    url,
    labKey: credentialsOf(ownKey(lims.database)),
    hasPublicUrl: publicUrlOf(options, lims.database) !== undefined,
    async close() {
      await listener.close();
      await lims.mailer.close();
      lims.database.close();
    },
  };
}

function openLims(options: LocalLimsOptions, url: string) {
  const { dataDir, log, now = () => new Date() } = options;
  const { readBack = 'report', headerPrefix = DEFAULT_HEADER_PREFIX } = options;
  const origin = options.publicUrl?.replace(/\/+$/, '') ?? url;
  const { database, demo } = openLimsFolder(dataDir, { now: now(), origin, demo: options.demo });
  // A demo's clients are made up, so its mail never leaves the folder.
  const mailer = createMailer({ dataDir, smtp: () => (demo ? null : loadSmtpSettings(dataDir)), log });
  const app = createApp(ROUTES, {
    database,
    readBack,
    headerPrefix,
    mailer,
    now,
    log,
    // Read at each request, so that a change of the lab's details needs no restart.
    get publicUrl() {
      return publicUrlOf(options, database);
    },
  });
  return { app, database, mailer };
}

function publicUrlOf(options: LocalLimsOptions, database: Database): string | undefined {
  return options.publicUrl ?? ownLab(database).public_url ?? undefined;
}

/** An address that means "every interface" is not one to connect to. */
function hostInUrl(host: string): string {
  if (host === '0.0.0.0' || host === '::') return LOOPBACK;
  return isIPv6(host) ? `[${host}]` : host;
}
