import { z } from 'zod';
import { approvalSchema } from '../../shared/analysts.ts';
import { type Hold, holdSchema, overrideSchema } from '../../shared/holds.ts';
import type { Category } from '../../shared/lims/categories.ts';
import { weightsSchema } from '../../shared/prep.ts';
import { type QcCheck, qcCheckSchema } from '../../shared/qc.ts';
import type { ResultState } from '../../shared/results.ts';
import { correctionSchema, type Workings, workingsSchema } from '../../shared/workings.ts';
import type { SampleKey } from './injections.ts';
import { type PackedText, pack, unpack } from './packed.ts';
import { now, type Store } from './store.ts';

/** What people have decided about a result. */
const choicesSchema = z.object({
  /** It lapses when another injection arrives, or a chosen one goes. */
  injections: z.object({ chosen: z.array(z.int()), among: z.array(z.int()) }).optional(),
  leftOut: z.array(z.string()).default([]),
  overrides: z.array(overrideSchema).default([]),
  /** By the reading's key. */
  corrections: z.record(z.string(), correctionSchema).default({}),
  weights: weightsSchema.default({}),
  productClass: z.string().optional(),
  /** A rejection covers the injections that the person saw; a later one starts afresh. */
  rejection: z.object({ injectionIds: z.array(z.int()), reason: z.string() }).optional(),
  /** Whether a person has changed it, after which it is not released until someone approves it. */
  edited: z.boolean().default(false),
  approval: z.object({ version: z.string(), by: z.array(approvalSchema) }).optional(),
});
export type Choices = z.output<typeof choicesSchema>;

export function noChoices(): Choices {
  return choicesSchema.parse({});
}

/** Where review stands. The state that people see also depends on the result's newest delivery. */
type Verdict = 'held' | 'released' | 'rejected' | 'moved' | 'ignored';

export interface ResultIdentity {
  instrumentId: number;
  category: Category;
  sample: SampleKey | null;
  originId: number | null;
}

export interface Evaluation {
  nameInFile: string;
  verdict: Verdict;
  reason: string | null;
  version: string;
  holds: Hold[];
  /** The calculation as it stood when the result was last evaluated, which is what the screens show. */
  workings: Workings;
}

export interface StoredResult extends ResultIdentity, Evaluation {
  id: number;
  state: ResultState;
  choices: Choices;
  updatedAt: string;
}

type ResultRow = Omit<StoredResult, 'sample' | 'holds' | 'choices' | 'workings'> & {
  lims: string | null;
  sampleId: string | null;
  holds: string;
  choices: string;
  workings: PackedText;
};

/** A result without its workings, which are most of its size. */
export type ResultOutline = Omit<StoredResult, 'workings'>;

const holdsSchema = z.array(holdSchema);

const OUTLINE_COLUMNS = `id, instrument_id AS instrumentId, category, lims, sample_id AS sampleId, origin_id AS originId,
  name_in_file AS nameInFile, verdict, state, reason, version, holds, choices, updated_at AS updatedAt`;

function outlineOf({ lims, sampleId, holds, choices, ...row }: Omit<ResultRow, 'workings'>): ResultOutline {
  return {
    ...row,
    sample: lims !== null && sampleId !== null ? { lims, sampleId } : null,
    holds: holdsSchema.parse(JSON.parse(holds)),
    choices: choicesSchema.parse(JSON.parse(choices)),
  };
}

function select(store: Store, condition: string, ...parameters: unknown[]): StoredResult[] {
  const rows = store.all<ResultRow>(
    `SELECT ${OUTLINE_COLUMNS}, coalesce(packed_workings, workings) AS workings FROM results WHERE ${condition}`,
    ...parameters,
  );
  return rows.map(({ workings, ...row }) => ({
    ...outlineOf(row),
    workings: workingsSchema.parse(JSON.parse(unpack(workings))),
  }));
}

/** Those of samples, in the order in which they were read. */
export function resultsOfRun(store: Store, runId: number, limit: number, offset: number): ResultOutline[] {
  const rows = store.all<Omit<ResultRow, 'workings'>>(
    `SELECT ${OUTLINE_COLUMNS} FROM run_injections JOIN results USING (injection_id)
     WHERE run_id = ? AND state <> 'ignored' ORDER BY injection_id, id LIMIT ? OFFSET ?`,
    runId,
    limit,
    offset,
  );
  return rows.map(outlineOf);
}

export function getOutline(store: Store, id: number): ResultOutline | undefined {
  const row = store.get<Omit<ResultRow, 'workings'>>(
    `SELECT ${OUTLINE_COLUMNS} FROM results WHERE id = ?`,
    id,
  );
  return row && outlineOf(row);
}

export function versionsOfResults(store: Store, ids: number[]): Map<number, string> {
  const rows = store.all<{ id: number; version: string }>(
    'SELECT id, version FROM results WHERE id IN (SELECT value FROM json_each(?))',
    JSON.stringify(ids),
  );
  return new Map(rows.map(({ id, version }) => [id, version]));
}

export function getResult(store: Store, id: number): StoredResult | undefined {
  return select(store, 'id = ?', id)[0];
}

export function unmatchedResultOf(store: Store, originId: number): StoredResult | undefined {
  return select(store, 'origin_id = ?', originId)[0];
}

export function resultsOfSample(store: Store, instrumentId: number, sample: SampleKey): StoredResult[] {
  return select(
    store,
    'lims = ? AND sample_id = ? AND instrument_id = ?',
    sample.lims,
    sample.sampleId,
    instrumentId,
  );
}

/** Of every instrument. */
export function resultsInCategory(store: Store, sample: SampleKey, category: Category): StoredResult[] {
  return select(store, 'lims = ? AND sample_id = ? AND category = ?', sample.lims, sample.sampleId, category);
}

/** How a sample's duplicates and spikes were judged. A rejected result's count too, unless they still wait. */
export function sampleChecksOf(
  store: Store,
  instrumentId: number,
  sample: SampleKey,
  category: Category,
): QcCheck[] {
  const rows = store.all<{ verdict: Verdict; qcCheck: string }>(
    `SELECT verdict, value AS qcCheck FROM results, json_each(workings, '$.qc.ofSample')
     WHERE lims = @lims AND sample_id = @sampleId AND instrument_id = @instrumentId AND category = @category
       AND verdict <> 'moved'`,
    { ...sample, instrumentId, category },
  );
  return rows.flatMap(({ verdict, qcCheck }) => {
    const check = qcCheckSchema.parse(JSON.parse(qcCheck));
    return verdict === 'rejected' && check.outcomes.length === 0 ? [] : [check];
  });
}

export function insertResult(store: Store, identity: ResultIdentity, evaluation: Evaluation): number {
  return store.insert(
    `INSERT INTO results (instrument_id, category, lims, sample_id, origin_id, name_in_file, verdict, state,
       reason, version, holds, choices, workings, packed_workings, updated_at, injection_id)
     VALUES (@instrumentId, @category, @lims, @sampleId, @originId, @nameInFile, @verdict, 'held',
       @reason, @version, @holds, '{}', @queried, @packed, @updatedAt, @injectionId)`,
    { ...identity, lims: null, sampleId: null, ...identity.sample, ...toColumns(evaluation) },
  );
}

export function updateResult(store: Store, id: number, evaluation: Evaluation): void {
  store.run(
    `UPDATE results SET name_in_file = @nameInFile, verdict = @verdict, reason = @reason, version = @version,
       holds = @holds, workings = @queried, packed_workings = @packed, updated_at = @updatedAt,
       injection_id = @injectionId
     WHERE id = @id`,
    { id, ...toColumns(evaluation) },
  );
}

function toColumns({ holds, workings, ...evaluation }: Evaluation) {
  return {
    ...evaluation,
    holds: JSON.stringify(holds),
    queried: JSON.stringify(queriedPartOf(workings)),
    packed: pack(JSON.stringify(workings)),
    updatedAt: now(),
    injectionId: newestInjectionOf(workings),
  };
}

/** What SQL can read of the workings, the whole being compressed. */
function queriedPartOf({ injectionIds, qc }: Workings) {
  return { injectionIds, qc: qc && { ofSample: qc.ofSample } };
}

/** A duplicate or a spike that is made on a later day does not take the result to that day's run. */
function newestInjectionOf({ injectionIds, qcIds }: Workings): number | null {
  const own = injectionIds.filter((id) => !qcIds.includes(id));
  const ids = own.length > 0 ? own : injectionIds;
  return ids.length > 0 ? Math.max(...ids) : null;
}

export function saveChoices(store: Store, id: number, choices: Choices): void {
  store.run('UPDATE results SET choices = ? WHERE id = ?', JSON.stringify(choices), id);
}

/** Only for a result without a sample, whose injection has found one and lives on in that sample's result. */
export function deleteUnmatchedResult(store: Store, originId: number): void {
  store.run('DELETE FROM results WHERE origin_id = ?', originId);
}

/** Call it after every change to a result's verdict or deliveries. */
export function refreshResultState(store: Store, id: number): void {
  store.run(
    `UPDATE results SET state = CASE
       WHEN verdict IN ('held', 'ignored') THEN verdict
       WHEN newest.state IN ('queued', 'waiting') THEN 'queued'
       WHEN newest.state IN ('parked', 'conflict') THEN 'parked'
       WHEN verdict IN ('rejected', 'moved') THEN 'rejected'
       WHEN newest.state = 'delivered' THEN 'delivered'
       ELSE 'held' END
     FROM (SELECT (SELECT state FROM deliveries WHERE result_id = @id ORDER BY id DESC LIMIT 1) AS state) AS newest
     WHERE id = @id`,
    { id },
  );
}

/** A result that has not reached the LIMS, and so still follows the settings and the mirror. */
export interface OpenResult {
  instrumentId: number;
  lims: string | null;
  sampleId: string | null;
  originId: number | null;
  state: ResultState;
}

export function openResults(store: Store, ignoredSince: string): OpenResult[] {
  return store.all<OpenResult>(
    `SELECT instrument_id AS instrumentId, lims, sample_id AS sampleId, origin_id AS originId, state FROM results
     WHERE state IN ('held', 'queued', 'parked') OR (state = 'ignored' AND updated_at >= ?) ORDER BY id`,
    ignoredSince,
  );
}
