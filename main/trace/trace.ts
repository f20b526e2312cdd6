import type { Trace, TraceFile, TraceQuery } from '../../shared/contract/trace.ts';
import { categoryLabel } from '../../shared/lims/categories.ts';
import type { TraceRecord } from '../results/record/record.ts';
import type { Store } from '../store/store.ts';
import { numberSections, numbersOf } from './number-sections.ts';
import { appendices, decisions, summary } from './release-sections.ts';
import { resultSections } from './result-sections.ts';
import { findVersion } from './versions.ts';

const EDITED =
  'The audit trail does not hold the hash of this record, so one of the two was changed after the release. Do not rely on this trace.';

/** Puts one version's stored workings into words, for the whole result or for one number. */
export function traceOf(store: Store, query: TraceQuery & { about?: string }): Trace {
  const { traced, all } = findVersion(store, query);
  const { result, record } = traced;
  const release = summary(store, traced);
  const leading =
    query.about === undefined
      ? [release, ...resultSections(traced)]
      : [...numberSections(traced, query.about), release];

  return {
    title: `${result.sample?.sampleId ?? result.nameInFile}, ${categoryLabel(result.category)}`,
    version: traced.version,
    versions: all.map(({ version, label }) => ({ version, label })),
    numbers: numbersOf(record.workings),
    warning: traced.delivery && traced.vouchedBy === undefined ? EDITED : null,
    sections: [...leading, decisions(traced), ...appendices(store, traced)].filter(
      ({ rows }) => rows.length > 0,
    ),
    files: filesOf(record),
  };
}

function filesOf({ injections, workings }: TraceRecord): TraceFile[] {
  const exports = injections.flatMap(({ path, hash }): TraceFile[] =>
    hash ? [{ kind: 'Export', path, hash }] : [],
  );
  const sheets = [...workings.factors, ...workings.weights].flatMap(({ row }): TraceFile[] =>
    row ? [{ kind: 'Prep sheet', path: row.sheet, hash: row.hash }] : [],
  );
  return [...new Map([...exports, ...sheets].map((file) => [file.hash, file])).values()];
}
