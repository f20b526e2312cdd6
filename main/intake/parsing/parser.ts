import { Worker } from 'node:worker_threads';
import type { ParseOptions, ParseOutcome } from '../../../shared/readings.ts';
import { codeOf, messageOf } from '../../basics/errors.ts';
import { Turns } from '../../basics/turns.ts';
import {
  inMebibytes,
  MAX_EXPORT_BYTES,
  MAX_PARSE_MEMORY_MIB,
  MAX_PARSE_SECONDS,
  tooLarge,
} from '../../formats/limits.ts';
import type { Job, OptionsOf, OutcomeOf, ParseRequest } from './parse-jobs.ts';

export interface Parser {
  /** Any fault of the file is a refusal. It rejects only if the parser is closed or its worker cannot start. */
  parse(bytes: Uint8Array, options: ParseOptions): Promise<ParseOutcome>;
  /** The same, for any kind of file that the worker reads. */
  run<Name extends Job>(job: Name, bytes: Uint8Array, options: OptionsOf<Name>): Promise<OutcomeOf<Name>>;
  /** Starts the worker, for a file that is about to come. */
  warmUp(): void;
  close(): Promise<void>;
}

export interface ParserLimits {
  seconds: number;
  memoryMib: number;
}

type Failure = { status: 'failed'; error: unknown } | { status: 'timed-out' };
type WorkerEvent<Message> = { status: 'answered'; message: Message } | Failure;

const DEFAULT_LIMITS: ParserLimits = { seconds: MAX_PARSE_SECONDS, memoryMib: MAX_PARSE_MEMORY_MIB };
const START_SECONDS = 60;
/** A backlog would otherwise grow this space to 48 MB. */
const YOUNG_OBJECTS_MIB = 12;
/** An idle worker holds some 40 MB, and whatever its largest file took. */
const IDLE_MS = 30_000;

/** Reads files one at a time in a worker thread, so that none can stall or crash the engine. */
export function createParser(
  workerPath: string,
  limits: ParserLimits = DEFAULT_LIMITS,
  idleMs = IDLE_MS,
): Parser {
  let worker: Worker | undefined;
  const turns = new Turns();
  let idleTimer: NodeJS.Timeout | undefined;
  let unfinished = 0;
  let closed = false;

  function checkOpen(): void {
    if (closed) throw new Error('The file was not read, because the parser was closed.');
  }

  async function discardWorker(): Promise<void> {
    const old = worker;
    worker = undefined;
    await old?.terminate();
  }

  async function startWorker(): Promise<Worker> {
    const resourceLimits = {
      maxOldGenerationSizeMb: limits.memoryMib,
      maxYoungGenerationSizeMb: YOUNG_OBJECTS_MIB,
    };
    const fresh = new Worker(workerPath, { resourceLimits, stdout: true, stderr: true });
    // The workbook library prints a line for each damaged record, which would bury the refusal or spoil JSON.
    fresh.stdout.resume();
    fresh.stderr.resume();
    worker = fresh;
    // An error between files would otherwise be thrown in this thread.
    const forget = () => {
      if (worker === fresh) worker = undefined;
    };
    fresh.on('error', forget).on('exit', forget);

    const event = await nextEvent(fresh, START_SECONDS);
    checkOpen();
    if (event.status === 'answered') return fresh;
    await fresh.terminate();
    const cause = event.status === 'failed' ? messageOf(event.error) : 'it did not answer';
    throw new Error(`The file reader could not start (${cause}). Install Assay Bridge again.`);
  }

  async function readyWorker(): Promise<Worker> {
    checkOpen();
    return worker ?? startWorker();
  }

  async function runNow<Name extends Job>({
    job,
    bytes,
    options,
  }: ParseRequest<Name>): Promise<OutcomeOf<Name>> {
    checkOpen();
    if (bytes.length > MAX_EXPORT_BYTES) {
      return { status: 'refused', reason: tooLarge(inMebibytes(MAX_EXPORT_BYTES)) };
    }
    const current = await readyWorker();
    // A copy is handed over, so the caller keeps its bytes, and a view does not bring its whole buffer along.
    const copy = new Uint8Array(bytes);
    current.postMessage({ job, bytes: copy, options } satisfies ParseRequest<Name>, [copy.buffer]);

    const event = await nextEvent<OutcomeOf<Name>>(current, limits.seconds);
    if (event.status === 'answered') return event.message;
    await discardWorker();
    checkOpen();
    return { status: 'refused', reason: reasonFor(event, limits) };
  }

  function inTurn<Value>(work: () => Promise<Value>): Promise<Value> {
    unfinished += 1;
    clearTimeout(idleTimer);
    return turns.take(() => work().finally(restIfIdle));
  }

  function restIfIdle(): void {
    unfinished -= 1;
    if (unfinished === 0 && !closed) idleTimer = setTimeout(discardWorker, idleMs).unref();
  }

  const run: Parser['run'] = (job, bytes, options) => inTurn(() => runNow({ job, bytes, options }));

  return {
    parse: (bytes, options) => run('export', bytes, options),
    run,
    // A worker that cannot start says so when the file comes.
    warmUp: () => void inTurn(readyWorker).catch(() => {}),
    async close() {
      closed = true;
      clearTimeout(idleTimer);
      await discardWorker();
      await turns.allEnded();
    },
  };
}

function nextEvent<Message>(worker: Worker, seconds: number): Promise<WorkerEvent<Message>> {
  return new Promise((resolve) => {
    const settle = (event: WorkerEvent<Message>) => {
      clearTimeout(timer);
      worker.off('message', answer).off('error', fail).off('exit', exit);
      resolve(event);
    };
    const answer = (message: Message) => settle({ status: 'answered', message });
    const fail = (error: unknown) => settle({ status: 'failed', error });
    const exit = (code: number) => fail(new Error(`it stopped with code ${code}`));
    const timer = setTimeout(() => settle({ status: 'timed-out' }), seconds * 1000);
    worker.on('message', answer).on('error', fail).on('exit', exit);
  });
}

function reasonFor(event: Failure, limits: ParserLimits): string {
  if (event.status !== 'failed') return tooLarge(`${limits.seconds} seconds to read`);
  if (codeOf(event.error) === 'ERR_WORKER_OUT_OF_MEMORY')
    return tooLarge(`${limits.memoryMib} MiB of memory to read`);
  return `The reader crashed on this file (${messageOf(event.error)}). Export it again, and report it if that does not help.`;
}
