import {
  type ChartQuery,
  FEWEST_FOR_SPREAD,
  MOST_CHARTED,
  type RecoveryChart,
  type RecoveryKind,
  type RecoveryPeriod,
  type RecoveryPoint,
  type RecoverySeries,
  recoveryKindSchema,
} from '../../../shared/contract/recoveries.ts';
import type { ResultState } from '../../../shared/results.ts';
import { groupBy } from '../../basics/group-by.ts';
import type { Review } from '../../results/evaluate.ts';
import { currentLims } from '../../store/connection.ts';
import { distinctValues } from '../../store/distinct.ts';
import { boundsOf } from '../../store/recoveries.ts';
import type { Store } from '../../store/store.ts';

/** One export of a check. */
interface Version extends Pick<RecoveryPoint, 'injectionId' | 'verdict' | 'percent'> {
  checkKey: string;
}

type PointRow = Pick<RecoveryPoint, 'name' | 'at' | 'fault' | 'low' | 'high'> & {
  exportId: number;
  path: string;
  resultId: number | null;
  state: ResultState | null;
};

const IN_SERIES = `recoveries.instrument_id = @instrumentId AND kind = @kind AND analyte = @analyte
  AND at BETWEEN @from AND @until`;
/** A person may have said since that what was named like a control is a sample. */
const IS_STILL_A_CHECK = "(kind = 'spike' OR injections.sample_id IS NULL)";
const CHECKS = 'recoveries CROSS JOIN injections ON injections.id = recoveries.injection_id';
/** Leaves room for the versions of checks that were reprocessed. */
const MOST_ROWS = 4 * MOST_CHARTED;

export function listSeries({ store, catalogues }: Review, period: RecoveryPeriod): RecoverySeries[] {
  const { compounds } = catalogues.of(currentLims(store));
  const names = new Map(compounds.map(({ name, displayName }) => [name, displayName]));
  const series = recoveryKindSchema.options.flatMap((kind) =>
    analytesOf(store, period.instrumentId, kind).map((analyte) => ({
      kind,
      analyte,
      displayName: names.get(analyte) ?? analyte,
      failures: store.count(
        `SELECT count(DISTINCT check_key) AS count FROM ${CHECKS}
         WHERE ${IN_SERIES} AND verdict = 'fail' AND ${IS_STILL_A_CHECK}`,
        { ...boundsOf(period), kind, analyte },
      ),
    })),
  );
  return series.sort((a, b) => a.displayName.localeCompare(b.displayName));
}

function analytesOf(store: Store, instrumentId: number, kind: RecoveryKind): string[] {
  const sql = distinctValues('recoveries', 'analyte', 'instrument_id = @instrumentId AND kind = @kind');
  return store.column(sql, { instrumentId, kind });
}

export function chartOf(store: Store, query: ChartQuery): RecoveryChart {
  const { kind, analyte, ...period } = query;
  const rows = store.all<Version>(
    `SELECT injection_id AS injectionId, verdict, percent, check_key AS checkKey FROM ${CHECKS}
     WHERE ${IN_SERIES} AND ${IS_STILL_A_CHECK}
     ORDER BY at DESC, recoveries.injection_id DESC LIMIT ${MOST_ROWS}`,
    { ...boundsOf(period), kind, analyte },
  );
  const checks = [...groupBy(rows, ({ checkKey }) => checkKey).values()];
  const points = checks
    .slice(0, MOST_CHARTED)
    .flatMap((versions) => pointOf(store, query, versions) ?? [])
    .reverse();
  return {
    points,
    hasOlder: checks.length > MOST_CHARTED || rows.length === MOST_ROWS,
    spread: spreadOf(points.flatMap(({ percent }) => (percent === null ? [] : Number(percent)))),
  };
}

/** As with the holds, reprocessing a check does not take away its failure. */
function pointOf(
  store: Store,
  { kind, analyte }: ChartQuery,
  versions: Version[],
): RecoveryPoint | undefined {
  const shown = versions.find(({ verdict }) => verdict === 'fail') ?? versions[0];
  if (!shown) return undefined;
  const { injectionId, verdict, percent } = shown;
  // The kind, one of three, is written out: as a parameter it has SQLite plan the query anew for each point.
  const row = store.get<PointRow>(
    `SELECT data ->> 'sample' AS name, at, fault, low, high, export_id AS exportId, path, results.id AS resultId, state
     FROM ${CHECKS} JOIN exports ON exports.id = export_id
       LEFT JOIN results ON results.id = result_id AND kind = 'spike'
     WHERE recoveries.injection_id = @injectionId AND kind = '${kind}' AND analyte = @analyte`,
    { injectionId, analyte },
  );
  if (!row) return undefined;
  const { name, at, fault, low, high, exportId, path, resultId, state } = row;
  return {
    injectionId,
    name,
    at,
    verdict,
    percent,
    fault,
    low,
    high,
    reprocessed: versions.some((version) => version.percent !== percent),
    file: { id: exportId, path },
    result: resultId === null || state === null ? null : { id: resultId, state },
  };
}

/** The sample standard deviation, with n − 1. */
function spreadOf(values: number[]): RecoveryChart['spread'] {
  if (values.length < FEWEST_FOR_SPREAD) return null;
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  const squares = values.reduce((sum, value) => sum + (value - mean) ** 2, 0);
  return { mean, sd: Math.sqrt(squares / (values.length - 1)) };
}
