import { z } from 'zod';
import { version as appVersion } from '../../../package.json';
import { approvalSchema } from '../../../shared/analysts.ts';
import { workingsSchema } from '../../../shared/workings.ts';
import { currentLimits } from '../../store/action-limits.ts';
import { getExport } from '../../store/exports.ts';
import { injectionsById } from '../../store/injections.ts';
import { getInstrument } from '../../store/instruments.ts';
import { getSample } from '../../store/mirror.ts';
import type { StoredResult } from '../../store/results.ts';
import { now, type Store } from '../../store/store.ts';
import { approvalsOf } from '../approval.ts';
import { decisionsInForce } from './decisions.ts';

const injectionSchema = z.object({
  id: z.int(),
  name: z.string(),
  well: z.string().optional(),
  acquired: z.string().nullable(),
  path: z.string(),
  hash: z.string().nullable(),
  receivedAt: z.string(),
  assigned: z.boolean(),
});
export type TracedInjection = z.infer<typeof injectionSchema>;

/** All that a trace says of one version and that could change later. */
export const recordSchema = z.object({
  at: z.string(),
  resultVersion: z.string(),
  sampleName: z.string().nullable(),
  instrumentName: z.string(),
  /** Null for workings that were never released, and that no longer follow the settings. */
  versions: z.object({ app: z.string(), settings: z.int(), limits: z.int() }).nullable(),
  workings: workingsSchema,
  injections: z.array(injectionSchema),
  decisions: z.array(z.object({ at: z.string(), actor: z.string(), summary: z.string() })),
  approvals: z.array(approvalSchema),
});
export type TraceRecord = z.infer<typeof recordSchema>;

export type Recorded = Pick<
  StoredResult,
  'id' | 'instrumentId' | 'sample' | 'version' | 'choices' | 'workings'
>;

/** The result as it stands, taken to have just been calculated. */
export function recordOf(store: Store, result: Recorded): TraceRecord {
  const { sample, workings } = result;
  const instrument = getInstrument(store, result.instrumentId);
  const injections = injectionsById(store, workings.injectionIds);
  return {
    at: now(),
    resultVersion: result.version,
    sampleName: (sample && getSample(store, sample)?.name) ?? null,
    instrumentName: instrument.settings.name,
    versions: { app: appVersion, settings: instrument.version, limits: currentLimits(store).version },
    workings,
    injections: injections.map(({ id, data, path, exportId, receivedAt, assigned }) => ({
      id,
      name: data.sample,
      well: data.well,
      acquired: data.acquiredRaw,
      path,
      hash: getExport(store, exportId)?.hash ?? null,
      receivedAt,
      assigned,
    })),
    decisions: decisionsInForce(store, result, injections),
    approvals: approvalsOf(result),
  };
}
