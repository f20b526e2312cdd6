import { RPC_PATHS } from '../shared/contract/paths.ts';
import { UserError } from './basics/errors.ts';
import { demoFolderFor, isLabFolder, markDemoFolder } from './data-folder/folder.ts';
import type { Host } from './host.ts';
import { type Lab, type LabOptions, openLab } from './lab.ts';
import { readSettingsFile } from './settings/settings-file.ts';
import { type EngineNote, writeEngineNote } from './ui-server/engine-note.ts';
import { startUiListener } from './ui-server/listener.ts';
import { createRpcHandler } from './ui-server/rpc.ts';

export interface EngineOptions {
  dataDir: string;
  /** The UI's port. Without one, the usual port is taken, or any if that is in use. */
  port?: number;
  demo?: boolean;
  /** Tells a desktop app on the same folder whether to take over once this engine stops. */
  startedBy?: EngineNote['startedBy'];
  settingsFile?: string;
  timing?: LabOptions['timing'];
  measureSpace?: LabOptions['measureSpace'];
}

export interface Engine {
  /** The UI's address, with its token in the fragment. */
  url: string;
  /** Why the LIMS's settings could not be used at the start, such as a missing key. */
  connectionFault: string | null;
  stop(): Promise<void>;
}

const USUAL_PORT = 47_810;

/** Starts the whole application but for its window. It resolves once the folders are being watched. */
export async function createEngine(host: Host, options: EngineOptions): Promise<Engine> {
  const { port, timing, measureSpace, settingsFile, startedBy = 'command' } = options;
  const settings = settingsFile === undefined ? undefined : readSettingsFile(settingsFile);
  const dataDir = options.demo ? prepareDemoFolder(options.dataDir) : options.dataDir;
  const lab = await openLab(host, { dataDir, settings, timing, measureSpace });

  // The lab keeps working while someone tries the demo beside it.
  let demoLab: Promise<Lab> | null = null;
  function openDemoLab(): Promise<Lab> {
    if (lab.demo) return Promise.resolve(lab);
    demoLab ??= openLab(host, { dataDir: prepareDemoFolder(dataDir), timing }).catch((error) => {
      demoLab = null;
      throw error;
    });
    return demoLab;
  }

  async function closeLabs(): Promise<void> {
    await Promise.all([
      lab.close(),
      demoLab?.then(
        (demo) => demo.close(),
        () => {},
      ),
    ]);
  }

  const handleRpc = createRpcHandler(host, lab.log, (prefix) =>
    prefix === RPC_PATHS.demo ? openDemoLab() : Promise.resolve(lab),
  );
  const address = { port: port ?? USUAL_PORT, orAnyPort: port === undefined };
  const listener = await startUiListener({ dataDir, assetsDir: host.assetsDir, address, handleRpc }).catch(
    async (error) => {
      await closeLabs();
      throw error;
    },
  );

  try {
    writeEngineNote(dataDir, { startedBy, port: listener.port });
  } catch (error) {
    // As on a full disk, where the outbox must still be sent.
    lab.log.warn({ err: error }, 'The port could not be noted, so the desktop app may not find this engine');
  }

  const { state, message } = lab.connection.status;
  return {
    url: listener.url,
    connectionFault: state === 'refused' ? message : null,
    async stop() {
      await listener.close();
      await closeLabs();
    },
  };
}

function prepareDemoFolder(dataDir: string): string {
  const folder = demoFolderFor(dataDir);
  if (isLabFolder(folder))
    throw new UserError(
      `${folder} holds a lab's own data, so the demo cannot use it. Choose another data folder.`,
    );
  markDemoFolder(folder);
  return folder;
}
