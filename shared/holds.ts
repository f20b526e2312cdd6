import { z } from 'zod';
import { WEIGHT_FIELDS } from './lims/units.ts';
import { prepFieldSchema } from './prep.ts';

const sampleSuggestionSchema = z.object({
  sampleId: z.string(),
  sampleName: z.string(),
  /** The naming pattern that would match this sample from now on, and the setting that it goes in. */
  pattern: z.object({ setting: z.enum(['namePatterns', 'dataFilePatterns']), text: z.string() }).nullable(),
});
export type SampleSuggestion = z.infer<typeof sampleSuggestionSchema>;

/** A way in which a person can clear a hold. */
const remedySchema = z.discriminatedUnion('kind', [
  // These change one result.
  z.object({ kind: z.literal('assign-sample'), suggestions: z.array(sampleSuggestionSchema) }),
  z.object({ kind: z.literal('choose-injections') }),
  z.object({ kind: z.literal('pick-reading'), readingKeys: z.array(z.string()) }),
  z.object({ kind: z.literal('leave-out'), readingKeys: z.array(z.string()) }),
  z.object({ kind: z.literal('enter-prep'), injectionId: z.int(), factors: z.array(prepFieldSchema) }),
  z.object({ kind: z.literal('enter-weights'), weights: z.array(z.enum(WEIGHT_FIELDS)) }),
  z.object({ kind: z.literal('correct'), readingKey: z.string() }),
  z.object({ kind: z.literal('choose-class'), classes: z.array(z.string()) }),
  z.object({ kind: z.literal('accept') }),
  // These change the instrument's settings, and so clear the same hold on its other results.
  z.object({ kind: z.literal('never-a-sample'), name: z.string() }),
  z.object({ kind: z.literal('map-analyte'), label: z.string(), suggestions: z.array(z.string()) }),
  z.object({ kind: z.literal('set-unit'), setting: z.enum(['unit', 'unitOverride']) }),
  z.object({ kind: z.literal('set-applied') }),
  z.object({ kind: z.literal('set-below-limit') }),
  z.object({ kind: z.literal('set-under-loq') }),
  z.object({ kind: z.literal('add-up'), compound: z.string() }),
  z.object({ kind: z.literal('edit-instrument') }),
]);
export type Remedy = z.infer<typeof remedySchema>;

const INSTRUMENT_REMEDIES: Remedy['kind'][] = [
  'never-a-sample',
  'map-analyte',
  'set-unit',
  'set-applied',
  'set-below-limit',
  'set-under-loq',
  'add-up',
  'edit-instrument',
];

export function changesInstrument({ kind }: Remedy): boolean {
  return INSTRUMENT_REMEDIES.includes(kind);
}

export const HOLD_TITLES = {
  'unmatched-sample': 'No such sample',
  'uncertain-sample': 'Confirm the sample',
  'other-lims': 'Matched to another LIMS',
  'not-ordered': 'Test not ordered',
  'several-injections': 'Several injections',
  revised: 'Export was revised',
  'rejected-injection': 'Rejected on the instrument',
  'unknown-analyte': 'Unknown analyte',
  'duplicate-compound': 'Compound read twice',
  'unreadable-value': 'Unreadable value',
  uncalibrated: 'Peak not calibrated',
  'missing-unit': 'No unit',
  'unusable-unit': 'Unit needs explaining',
  'missing-prep': 'Prep needed',
  'conflicting-prep': 'Prep disagrees',
  'unclear-factors': 'Factors unclear',
  'missing-weights': 'Weights needed',
  'below-limit': 'Below a limit',
  'over-range': 'Over range',
  'dilutions-disagree': 'Dilutions disagree',
  'missing-moisture': 'Awaiting moisture',
  'unknown-kind': 'Sample type unknown',
  'unknown-key': 'Method needs mending',
  'unclear-sum': 'Sum unclear',
  'missing-analyte': 'Analyte missing',
  'no-limits': 'Which limits?',
  'fails-limit': 'Fails a limit',
  'unproven-pass': 'Pass not shown',
  'qpcr-setup': 'qPCR not set up',
  'qpcr-control': 'Control did not amplify',
  'wells-disagree': 'Wells disagree',
  'qc-failed': 'QC failed',
  'qc-waiting': 'Awaiting QC',
  'only-qc': 'Awaiting the sample',
  'impossible-amount': 'Impossible amount',
  'nothing-to-send': 'Nothing to send',
  'invalid-result': 'The LIMS would refuse it',
  'needs-approval': 'Awaiting approval',
} as const;
export type HoldCode = keyof typeof HOLD_TITLES;

/** These end by themselves, when a later injection or another test's result comes. */
export const HOLDS_THAT_WAIT: HoldCode[] = ['qc-waiting', 'only-qc', 'missing-moisture'];

const holdCodes = Object.keys(HOLD_TITLES).filter((code): code is HoldCode => code in HOLD_TITLES);

/** A named reason why a result may not be sent yet. */
export const holdSchema = z.object({
  code: z.enum(holdCodes),
  /** Unique within the result. It includes what the hold is about, so an acceptance lapses if that changes. */
  key: z.string(),
  message: z.string(),
  remedies: z.array(remedySchema),
});
export type Hold = z.infer<typeof holdSchema>;

/** A hold that a person overrode. */
export const overrideSchema = holdSchema
  .omit({ remedies: true })
  .extend({ by: z.string(), reason: z.string() });
