import { createORPCClient } from '@orpc/client';
import { RPCLink } from '@orpc/client/fetch';
import type { ContractRouterClient } from '@orpc/contract';
import type { Contract } from '../../../shared/contract/index.ts';
import type { Overview } from '../../../shared/contract/overview.ts';
import { RPC_PATHS, TOKEN_PARAMETER } from '../../../shared/contract/paths.ts';
import type { HeldRun } from '../../../shared/contract/runs.ts';
import { messageOf } from '../../basics/errors.ts';
import { startLoop } from '../../basics/loop.ts';
import { LockedError } from '../../data-folder/lock.ts';
import type { Engine } from '../../engine.ts';
import { readEngineNote } from '../../ui-server/engine-note.ts';
import { findEngine } from '../../ui-server/find-engine.ts';

const TIMING = { lookEveryMs: 5000, retryStartMs: 30_000, answerWithinMs: 60_000 };

export interface Running {
  kind: 'running';
  url: string;
  /** False for a service's engine, or another account's, which goes on when this app quits. */
  isOwn: boolean;
  overview: Overview;
  heldRuns: HeldRun[];
}

export interface Absent {
  kind: 'failed' | 'service-stopped' | 'not-answering';
  reason: string;
  /** Where an engine is there but did not give its state. Its screens may work all the same. */
  url?: string;
}

export type EngineState = { kind: 'starting' } | Running | Absent;

interface KeeperOptions {
  /** The folder that the engine runs on, which for a demo is the demo's own. */
  dataDir: string;
  start(): Promise<Engine>;
  /** Called after each look. It must not throw. */
  onState(state: Running | Absent): void;
  timing?: Partial<typeof TIMING>;
}

export interface Keeper {
  lookNow(): void;
  /** Runs the engine in this app, although the folder is a service's. */
  takeOver(): void;
  syncNow(): Promise<void>;
  stop(): Promise<void>;
}

/**
 * Sees that the data folder has an engine: one that is running on it already, or else this app's own. Either
 * is asked over HTTP, as the page asks it. A stopped service is waited for, since this app would lock it out.
 */
export function keepEngine({ dataDir, start, onState, ...options }: KeeperOptions): Keeper {
  const timing = { ...TIMING, ...options.timing };
  let own: Engine | null = null;
  let hasMetService = false;
  let mayTakeOver = false;

  async function runningUrl(): Promise<string | null> {
    if (own) return own.url;
    const found = await findEngine(dataDir);
    if (found) {
      hasMetService = found.startedBy !== 'desktop';
      mayTakeOver = false;
    }
    return found?.url ?? null;
  }

  async function startUnlessLeftToService(): Promise<string | null> {
    const belongsToService = hasMetService || readEngineNote(dataDir)?.startedBy === 'service';
    if (belongsToService && !mayTakeOver) return null;
    own = await start();
    return own.url;
  }

  async function look(): Promise<Running | Absent> {
    try {
      const url = (await runningUrl()) ?? (await startUnlessLeftToService());
      if (url) return await ask(url);
      return { kind: 'service-stopped', reason: `The service that runs on ${dataDir} has stopped.` };
    } catch (error) {
      if (!(error instanceof LockedError)) return { kind: 'failed', reason: messageOf(error) };
      return { kind: 'not-answering', reason: `Another Assay Bridge has ${dataDir}, and is not answering.` };
    }
  }

  async function ask(url: string): Promise<Running | Absent> {
    const client = clientOf(url);
    const call = { signal: AbortSignal.timeout(timing.answerWithinMs) };
    try {
      const [overview, heldRuns] = await Promise.all([
        client.overview.get(undefined, call),
        client.runs.held(undefined, call),
      ]);
      return { kind: 'running', url, isOwn: own !== null, overview, heldRuns };
    } catch (error) {
      return { kind: 'not-answering', reason: messageOf(error), url };
    }
  }

  const loop = startLoop(async () => {
    const state = await look();
    onState(state);
    return state.kind === 'failed' ? timing.retryStartMs : timing.lookEveryMs;
  });

  return {
    lookNow: loop.wake,
    takeOver() {
      mayTakeOver = true;
      loop.wake();
    },
    async syncNow() {
      const url = await runningUrl();
      if (url) await clientOf(url).overview.syncNow();
      loop.wake();
    },
    async stop() {
      await loop.stop();
      await own?.stop();
    },
  };
}

function clientOf(engineUrl: string): ContractRouterClient<Contract> {
  const { origin, hash } = new URL(engineUrl);
  const token = new URLSearchParams(hash.slice(1)).get(TOKEN_PARAMETER);
  return createORPCClient(
    new RPCLink({ url: origin + RPC_PATHS.lab, headers: { authorization: `Bearer ${token}` } }),
  );
}
