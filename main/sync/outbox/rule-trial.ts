import type { FullSample } from '../../../shared/lims/records.ts';
import { getPreference, PREFERENCES } from '../../store/preferences.ts';
import { carryOver } from '../merging/carry-over.ts';
import { workingDataOf } from './misreading.ts';
import type { CycleContext } from './sample-cycle.ts';

/** A wrong setting would move values a thousandfold. In a draft they can be put back before the client sees them. */
export function restsOnUntestedRule({ store, link }: CycleContext, sample: FullSample): boolean {
  if (link.kind === 'embedded' || getPreference(store, PREFERENCES.observedReadBack(link.lims))) return false;
  return carryOver(workingDataOf(sample), null).unsure.length > 0;
}

/**
 * Lets one sample at a time be written on a read-back rule that only the settings vouch for, until one
 * has come back unmoved. So a wrong setting moves one sample's values before it is found out, and not four.
 */
export class RuleTrial {
  readonly #context: CycleContext;
  #sampleId: string | null = null;
  #passed = false;

  constructor(context: CycleContext) {
    this.#context = context;
  }

  get isUnderWay(): boolean {
    return this.#sampleId !== null;
  }

  /** Whether a write may be built on this read now. The first that rests on the rule becomes the trial. */
  admits(sampleId: string, read: FullSample): boolean {
    if (this.#passed || !restsOnUntestedRule(this.#context, read)) return true;
    this.#sampleId ??= sampleId;
    return this.#sampleId === sampleId;
  }

  cameBackUnmoved(sampleId: string): void {
    if (this.#sampleId === sampleId) this.#passed = true;
  }

  cycleEnded(sampleId: string): void {
    if (this.#sampleId === sampleId) this.#sampleId = null;
  }
}
