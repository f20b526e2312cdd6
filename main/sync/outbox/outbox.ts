import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { messageOf } from '../../basics/errors.ts';
import { startLoop } from '../../basics/loop.ts';
import { Turns } from '../../basics/turns.ts';
import type { Log } from '../../data-folder/log.ts';
import { LimsError } from '../../lims/errors.ts';
import { bringChecksForward, getCheck, nextCheck, saveCheck } from '../../store/checks.ts';
import {
  changeDelivery,
  countAttempt,
  deliveriesOfSample,
  makeQueuedDue,
  nextQueued,
} from '../../store/deliveries.ts';
import { backOff } from '../timing.ts';
import { MoistureReads } from './moisture-reads.ts';
import { Pace } from './pace.ts';
import { RuleTrial } from './rule-trial.ts';
import { type CycleContext, SampleCycle } from './sample-cycle.ts';

export interface OutboxOptions extends CycleContext {
  log: Log;
  onChange(): void;
  /** A call failed, so the connection's state is worth checking. */
  onFailure(): void;
  /** While the LIMS refuses the key, nothing is tried. */
  isLockedOut(): boolean;
  isOnline(): boolean;
}

export interface Outbox {
  /** There may be something new to send. */
  wake(): void;
  /** Forgets every back-off, as when the LIMS has come back. */
  retryNow(): void;
  /** Asks at once for every moisture that a result is waiting for. */
  askForMoisture(): void;
  /** Runs a person's work on a sample while the outbox is at work on none. */
  inTurn<Value>(work: (context: CycleContext) => Promise<Value>): Promise<Value>;
  /** The LIMS's words, for as long as it will not let the key deliver. */
  refusal(): string | null;
  stop(): Promise<void>;
}

/** Sends queued deliveries, and runs the checks that follow them, a few samples at a time and for ever. */
export function startOutbox(options: OutboxOptions): Outbox {
  const { store, link, timing, log } = options;
  let forgetBackOffs = true;
  let stopped = false;
  let refusal: string | null = null;
  let lastLogged: string | null = null;
  /** By sample, so that none has two. They never reject, and each wakes the loop as it ends. */
  const cycles = new Map<string, Promise<void>>();
  /** Those of them that have had their last answer. */
  const finishing = new Set<string>();
  const pace = new Pace(timing);
  const trial = new RuleTrial(options);
  const moistures = new MoistureReads(options, link, timing);
  /** Cycles start only in a turn, so none starts while a person's work waits or runs. */
  const turns = new Turns();

  /** An outage or a full disk fails every retry in the same words, which would crowd the rest out of the log. */
  function logOnce(error: unknown, sampleId?: string): void {
    if (messageOf(error) === lastLogged) return;
    lastLogged = messageOf(error);
    if (error instanceof LimsError) log.warn({ sampleId, code: error.code }, error.message);
    else log.error({ sampleId, err: error }, 'The outbox failed');
  }

  /** Starts as many cycles as are due and allowed. Returns how long there is until more may be. */
  async function step(): Promise<number> {
    if (stopped || options.isLockedOut()) return timing.longestRetryMs;
    if (!nextQueued(store, link.lims)) refusal = null;
    const pauseMs = pace.pauseLeftMs();
    if (pauseMs > 0) return pauseMs;

    if (forgetBackOffs) {
      // A call that was made while the LIMS was away may still fail, and earn a back-off.
      if (cycles.size > 0) return timing.longestRetryMs;
      makeQueuedDue(store, link.lims);
      bringChecksForward(
        store,
        link.lims,
        Date.now() + Math.max(timing.publishingMs, ...timing.checkAfterMs),
      );
      forgetBackOffs = false;
    }

    while (cycles.size - finishing.size < pace.samplesAtOnce && !trial.isUnderWay) {
      // First deliveries go before checks, and both before a look for moisture.
      const busy = [...cycles.keys()];
      const delivery = nextQueued(store, link.lims, busy);
      const next = [delivery, nextCheck(store, link.lims, busy)].filter((turn) => turn !== undefined);
      const due = next.find(({ dueAt }) => dueAt <= Date.now());
      if (!due) {
        // Beside a cycle of the same sample, a slow look could replace a newer moisture.
        const idleMs = cycles.size === 0 ? await lookForMoisture() : timing.longestRetryMs;
        return Math.min(idleMs, ...next.map(({ dueAt }) => dueAt - Date.now()));
      }
      startCycle(due.sampleId, due === delivery);
    }
    return timing.longestRetryMs;
  }

  function startCycle(sampleId: string, delivers: boolean): void {
    const cycle = runCycle(sampleId, delivers)
      .catch((error) => logOnce(error))
      .finally(() => {
        cycles.delete(sampleId);
        finishing.delete(sampleId);
        trial.cycleEnded(sampleId);
        loop.wake();
      });
    cycles.set(sampleId, cycle);
  }

  async function runCycle(sampleId: string, delivers: boolean): Promise<void> {
    const mark = pace.mark();
    try {
      await new SampleCycle(options, sampleId, () => makeWay(sampleId)).run(trial);
      if (pace.succeeded(mark)) {
        lastLogged = null;
        if (delivers) refusal = null;
      }
    } catch (error) {
      postpone(sampleId, error);
    }
    options.onChange();
  }

  /** Lets the next sample's read travel while this one's is checked. Not while the LIMS is only being probed. */
  async function makeWay(sampleId: string): Promise<void> {
    if (!pace.isFull) return;
    finishing.add(sampleId);
    loop.wake();
    await yieldToEventLoop();
    await yieldToEventLoop();
  }

  /** Returns how long there is until the next look. One that fails holds up no delivery, unless the LIMS asks so. */
  async function lookForMoisture(): Promise<number> {
    const next = options.isOnline() ? moistures.next() : undefined;
    if (!next) return timing.longestRetryMs;
    if (next.dueAt > Date.now()) return Math.min(next.dueAt - Date.now(), timing.longestRetryMs);
    try {
      await moistures.read(next.sampleId);
      options.onChange();
    } catch (error) {
      if (!(error instanceof LimsError)) throw error;
      logOnce(error, next.sampleId);
      pace.pauseFor(error.retryAfterMs ?? 0);
      if (error.kind !== 'rejected') options.onFailure();
    }
    return 0;
  }

  /** The sample goes to the back of the queue, so that one which always fails holds up no other. */
  function postpone(sampleId: string, error: unknown): void {
    logOnce(error, sampleId);
    pace.failed(error);
    if (error instanceof LimsError && error.kind === 'credentials') refusal = error.message;

    const sample = { lims: link.lims, sampleId };
    store.transaction(() => {
      for (const delivery of deliveriesOfSample(store, sample).filter(({ state }) => state === 'queued')) {
        const nextAttemptAt = Date.now() + backOff(delivery.attempts + 1, timing);
        countAttempt(store, delivery);
        changeDelivery(store, delivery, { state: 'queued', reason: messageOf(error), nextAttemptAt });
      }
      const check = getCheck(store, sample);
      if (check)
        saveCheck(store, sample, {
          ...check,
          dueAt: Math.max(check.dueAt, Date.now() + backOff(pace.failuresInARow, timing)),
        });
    });
    options.onFailure();
  }

  const loop = startLoop(() =>
    turns.take(step).catch((error) => {
      logOnce(error);
      return timing.longestRetryMs;
    }),
  );

  function retryNow(): void {
    pace.resume();
    forgetBackOffs = true;
    loop.wake();
  }

  return {
    wake: loop.wake,
    retryNow,
    askForMoisture() {
      moistures.hurry();
      loop.wake();
    },
    inTurn: (work) =>
      turns.take(async () => {
        await Promise.all(cycles.values());
        return work(options);
      }),
    refusal: () => refusal,
    async stop() {
      stopped = true;
      await loop.stop();
      await turns.allEnded();
      await Promise.all(cycles.values());
    },
  };
}
