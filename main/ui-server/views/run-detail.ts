import { RUN_PAGE_SIZE, type RunDetail, type RunRow } from '../../../shared/contract/runs.ts';
import type { InstrumentSettings } from '../../../shared/settings.ts';
import { approvalsOf, approvalsThatCount } from '../../results/approval.ts';
import { causesOf } from '../../results/batch/causes.ts';
import { isFlagged } from '../../results/release.ts';
import { getInstrument } from '../../store/instruments.ts';
import { getSample } from '../../store/mirror.ts';
import { type ResultOutline, resultsOfRun } from '../../store/results.ts';
import type { Store } from '../../store/store.ts';
import { publishedStateOf } from './published-state.ts';
import { reasonOf } from './results.ts';
import { runSummary } from './runs.ts';

export function runDetail(store: Store, { id, page }: { id: number; page: number }): RunDetail | null {
  const summary = runSummary(store, id);
  if (!summary || Object.values(summary.counts).every((count) => count === 0)) return null;
  const { release, qc } = getInstrument(store, summary.instrument.id).settings;
  const results = resultsOfRun(store, id, RUN_PAGE_SIZE, (page - 1) * RUN_PAGE_SIZE);
  return {
    ...summary,
    twoPerson: release === 'two-person',
    qcOn: qc !== undefined,
    rows: results.map((result) => rowOf(store, result, release)),
    causes: causesOf(results),
    injectionNames: namesAskedFor(store, results),
    notSamples: store.all(
      `SELECT id, name_in_file AS name FROM run_injections JOIN results USING (injection_id)
       WHERE run_id = ? AND +state = 'ignored' ORDER BY injection_id LIMIT ${RUN_PAGE_SIZE}`,
      id,
    ),
  };
}

function namesAskedFor(store: Store, results: ResultOutline[]): Record<string, string> {
  const ids = results
    .flatMap(({ holds }) => holds.flatMap(({ remedies }) => remedies))
    .flatMap((remedy) => (remedy.kind === 'enter-prep' ? remedy.injectionId : []));
  const rows = store.all<{ id: number; name: string }>(
    `SELECT id, data ->> 'sample' AS name FROM injections WHERE id IN (SELECT value FROM json_each(?))`,
    JSON.stringify(ids),
  );
  return Object.fromEntries(rows.map(({ id, name }) => [id, name]));
}

function rowOf(store: Store, result: ResultOutline, release: InstrumentSettings['release']): RunRow {
  const { id, version, state, category, sample, nameInFile, holds } = result;
  const approval = holds.find(({ code }) => code === 'needs-approval');
  return {
    id,
    version,
    state,
    category,
    name: sample?.sampleId ?? (nameInFile || 'No name in the file'),
    sampleName: (sample && getSample(store, sample)?.name) ?? null,
    holds: [...new Set(holds.map(({ code }) => code))],
    reason: approval?.message ?? reasonOf(store, result),
    flagged: isFlagged(store, result),
    publication: publishedStateOf(store, result),
    approvedBy: approvalsThatCount(approvalsOf(result), release).map(({ name }) => name),
  };
}
