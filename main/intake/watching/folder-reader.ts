import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { UserError } from '../../basics/errors.ts';
import type { FileContent } from './read-unchanged.ts';
import type { FoundFile, Listing, ScanOptions } from './scan.ts';

export type FolderRequest =
  { kind: 'scan'; folder: string; options: ScanOptions } | { kind: 'read'; folder: string; file: FoundFile };

export type FolderAnswer =
  | { kind: 'progress' }
  | { kind: 'scan'; listing: Listing }
  | { kind: 'read'; content: FileContent }
  | { kind: 'failed'; message: string; code: string | undefined; forUser: boolean };

/** A call to a hung folder does not settle until the folder answers. */
export interface FolderReader {
  scan(folder: string, options: ScanOptions, onProgress: () => void): Promise<Listing>;
  read(folder: string, file: FoundFile): Promise<FileContent>;
  close(): Promise<void>;
}

/** How long other folders wait for a call before they go on in another thread. */
const PATIENCE_MS = 500;
const CLOSE_WAIT_MS = 2000;
/** Scans would otherwise grow this space to 48 MB, for objects that each last a moment. */
const YOUNG_OBJECTS_MIB = 3;

/**
 * Makes every file call on the export folders, as blocking calls in a worker thread. Node's asynchronous
 * calls share four threads with the archive and DNS, and four hung shares would take them all. Folders
 * take turns in one worker; one that is slow or hung keeps that worker, and the rest get a fresh one.
 */
export function createFolderReader(workerPath: string): FolderReader {
  const workers = new Set<Worker>();
  const lastCallTo = new Map<string, Promise<unknown>>();
  let idle: Worker | undefined;
  let turn: Promise<void> = Promise.resolve();
  let closed = false;

  function startWorker(): Worker {
    const worker = new Worker(workerPath, {
      resourceLimits: { maxYoungGenerationSizeMb: YOUNG_OBJECTS_MIB },
    });
    const forget = () => {
      workers.delete(worker);
      if (idle === worker) idle = undefined;
    };
    workers.add(worker);
    return worker.on('error', forget).on('exit', forget);
  }

  async function run(request: FolderRequest, onProgress?: () => void): Promise<FolderAnswer> {
    if (closed) throw new Error('Assay Bridge is stopping.');
    const worker = idle ?? startWorker();
    idle = undefined;
    const answer = await ask(worker, request, onProgress);
    if (idle) void worker.terminate();
    else idle = worker;

    if (answer.kind !== 'failed') return answer;
    if (answer.forUser) throw new UserError(answer.message);
    throw Object.assign(new Error(answer.message), answer.code && { code: answer.code });
  }

  function runInTurn(request: FolderRequest, onProgress?: () => void): Promise<FolderAnswer> {
    const answer = turn.then(() => run(request, onProgress));
    turn = turn.then(() => settledOrLate(answer));
    return answer;
  }

  /** One call at a time to each folder, so that a hung folder costs one thread however often it is asked. */
  function call(request: FolderRequest, onProgress?: () => void): Promise<FolderAnswer> {
    const earlier = lastCallTo.get(request.folder) ?? Promise.resolve();
    const answer = earlier.then(() => runInTurn(request, onProgress));
    const settled = () => {};
    lastCallTo.set(request.folder, answer.then(settled, settled));
    return answer;
  }

  return {
    async scan(folder, options, onProgress) {
      const answer = await call({ kind: 'scan', folder, options }, onProgress);
      if (answer.kind !== 'scan') throw new Error(`A scan was answered with "${answer.kind}".`);
      return answer.listing;
    },

    async read(folder, file) {
      const answer = await call({ kind: 'read', folder, file });
      if (answer.kind !== 'read') throw new Error(`A read was answered with "${answer.kind}".`);
      return answer.content;
    },

    async close() {
      closed = true;
      const ended = Promise.all([...workers].map((worker) => worker.terminate()));
      await Promise.race([ended, sleep(CLOSE_WAIT_MS, undefined, { ref: false })]);
      for (const worker of workers) abandon(worker);
    },
  };
}

function ask(worker: Worker, request: FolderRequest, onProgress?: () => void): Promise<FolderAnswer> {
  return new Promise((resolve, reject) => {
    const stopListening = () => worker.off('message', hear).off('error', fail).off('exit', exit);
    const hear = (answer: FolderAnswer) => {
      if (answer.kind === 'progress') return onProgress?.();
      stopListening();
      resolve(answer);
    };
    const fail = (error: unknown) => {
      stopListening();
      reject(error);
    };
    const exit = () => fail(new Error('The folder reader stopped.'));
    worker.on('message', hear).on('error', fail).on('exit', exit).postMessage(request);
  });
}

function settledOrLate(answer: Promise<unknown>): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, PATIENCE_MS);
    const settled = () => {
      clearTimeout(timer);
      resolve();
    };
    answer.then(settled, settled);
  });
}

/** Node waits for every thread before it exits, so while this one hangs only a signal can end the process. */
function abandon(worker: Worker): void {
  const endProcess = () => process.kill(process.pid, 'SIGKILL');
  process.once('exit', endProcess);
  worker.once('exit', () => process.off('exit', endProcess)).unref();
}
