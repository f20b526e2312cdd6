import type { CompletionProgress } from '../../../shared/contract/completion.ts';
import type { Changes } from '../../basics/changes.ts';
import { UserError } from '../../basics/errors.ts';

/** Reports the step that is about to begin. It throws instead if the person has asked to stop. */
export type Step = (progress: CompletionProgress) => void;

interface Job {
  writes: boolean;
  stopped: boolean;
  progress: CompletionProgress | null;
}

class Stopped extends Error {}

/** The orders that are being checked or completed at this moment, one job for each. */
export class CompletionJobs {
  readonly #jobs = new Map<string, Job>();
  readonly #changes: Changes;

  constructor(changes: Changes) {
    this.#changes = changes;
  }

  progressOf(orderId: string): CompletionProgress | null {
    return this.#jobs.get(orderId)?.progress ?? null;
  }

  stop(orderId: string): void {
    const job = this.#jobs.get(orderId);
    if (job) job.stopped = true;
  }

  /** Null if it was stopped. A job that only reads gives way to the next. */
  async run<Value>(orderId: string, writes: boolean, work: (step: Step) => Promise<Value>) {
    if (this.#jobs.get(orderId)?.writes) throw new UserError(`Order ${orderId} is being completed already.`);
    this.stop(orderId);
    const job: Job = { writes, stopped: false, progress: null };
    this.#jobs.set(orderId, job);
    try {
      return await work((progress) => {
        if (job.stopped) throw new Stopped();
        job.progress = progress;
        this.#changes.announce();
      });
    } catch (error) {
      if (error instanceof Stopped) return null;
      throw error;
    } finally {
      if (this.#jobs.get(orderId) === job) this.#jobs.delete(orderId);
    }
  }
}
