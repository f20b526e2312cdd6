import { sameOnWire } from '../../shared/decimal.ts';
import type { LabData } from '../../shared/lims/test-results.ts';
import type { Delivery } from '../store/deliveries.ts';
import type { Store } from '../store/store.ts';
import { type StoredSubmission, sampleIn, submissionsOfDelivery } from '../store/submissions.ts';
import { convertIn, isNumeric } from '../sync/merging/amounts.ts';
import { carryOver } from '../sync/merging/carry-over.ts';
import { ruleShownBy } from '../sync/merging/read-back.ts';
import { workingDataOf } from '../sync/outbox/misreading.ts';
import { amount } from './words.ts';

/** One compound of a delivery, on its way to the LIMS and back. */
interface Returned {
  compound: string;
  submitted: string;
  returned: string;
  outcome: 'Same' | 'Differs' | 'Missing' | 'Not compared';
}

export interface ReadBack {
  submittedAt: string;
  /** Null until the LIMS has answered a read after the submission. */
  readAt: string | null;
  values: Returned[];
}

/** From the LIMS's stored answers, oldest first. The LIMS is not asked again. */
export function readBacksOf(store: Store, delivery: Delivery): ReadBack[] {
  return submissionsOfDelivery(store, delivery.id).map((submission) => ({
    submittedAt: submission.submittedAt,
    readAt: submission.readBackAt,
    values: submission.rawReadBack ? compare(delivery, submission, dataIn(submission.rawReadBack)) : [],
  }));
}

function dataIn(rawRead: string): LabData | null {
  return workingDataOf(sampleIn(rawRead));
}

function compare(
  { category, payload }: Delivery,
  { body, rawRead, rule }: StoredSubmission,
  after: LabData | null,
): Returned[] {
  const shown = ruleShownBy({ before: dataIn(rawRead), body, after });
  const back = carryOver(after, shown ?? rule).categories.get(category);
  // The body's own figures, since a category that another PC shares is submitted in that PC's unit.
  const { compounds, info_fields: info } = body.categories[category] ?? payload;
  const unit = back?.info_fields.input_units;

  function outcomeOf(sent: string, returned: string | undefined): Returned['outcome'] {
    if (returned === undefined) return 'Missing';
    const expected = convertIn(sent, info.input_units, unit, info);
    if (!expected) return 'Not compared';
    return isNumeric(returned) && sameOnWire(returned, expected) ? 'Same' : 'Differs';
  }

  return compounds
    .filter(({ name }) => payload.compounds.some((own) => own.name === name))
    .map(({ name, value }) => {
      const returned = back?.compounds.find((compound) => compound.name === name)?.value;
      return {
        compound: name,
        submitted: amount(value, String(info.input_units)),
        returned: amount(returned, typeof unit === 'string' ? unit : '(unit not known)'),
        outcome: outcomeOf(value, returned),
      };
    });
}
