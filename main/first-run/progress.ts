import type { Progress } from '../../shared/contract/first-run.ts';
import type { Injection } from '../../shared/readings.ts';
import type { ResultState } from '../../shared/results.ts';
import { categoriesOf } from '../../shared/settings.ts';
import { CATEGORY_TEST_TYPES } from '../local-lims/reference/test-types.ts';
import { SHORT_NUMBER } from '../results/match-sample.ts';
import { countResults } from '../store/counts.ts';
import { injectionsById } from '../store/injections.ts';
import { getInstrument } from '../store/instruments.ts';
import { foldName } from '../store/mirror.ts';
import { getOutline, getResult, type ResultOutline } from '../store/results.ts';
import type { Store } from '../store/store.ts';

export interface Package {
  id: number;
  active: boolean;
  test_types: { id: number }[];
}

const RESULTS_LOOKED_AT = 200;
const MOST_IN_ORDER = 100;
const MOST_OBSTACLES = 4;

/** How far an instrument that was just added is from its first draft. `packages` are those on offer. */
export function progressOf(store: Store, instrumentId: number, packages: Package[]): Progress {
  const { settings } = getInstrument(store, instrumentId);
  const count = (state: ResultState) => countResults(store, { state, instrumentId });
  const idsIn = (state: ResultState, order: 'ASC' | 'DESC', most: number) =>
    store.column<number>(
      `SELECT id FROM results INDEXED BY results_by_instrument WHERE instrument_id = ? AND state = ?
       ORDER BY id ${order} LIMIT ?`,
      instrumentId,
      state,
      most,
    );
  const load = (state: ResultState) =>
    idsIn(state, 'DESC', RESULTS_LOOKED_AT)
      .flatMap((id) => getOutline(store, id) ?? [])
      .reverse();
  const held = load('held');
  const unordered = held
    .filter(isUnordered)
    .flatMap(({ id }) => injectionsById(store, getResult(store, id)?.workings.injectionIds ?? []).slice(-1))
    .map(({ data }) => data);
  const refusals = store.all<{ path: string; reason: string }>(
    `SELECT path, reason FROM exports WHERE +instrument_id = ? AND status = 'refused'
     ORDER BY id DESC LIMIT ${MOST_OBSTACLES}`,
    instrumentId,
  );
  const obstacles = [
    ...held
      .filter((result) => !isUnordered(result))
      .flatMap(({ holds }) => holds.map(({ message }) => message)),
    ...[...load('parked'), ...load('queued')].flatMap(({ reason }) => reason ?? []),
    ...refusals.map(({ path, reason }) => `${path}: ${reason}`),
  ];

  const [firstDelivered] = idsIn('delivered', 'ASC', 1).flatMap((id) => getOutline(store, id) ?? []);
  return {
    instrument: settings.name,
    deliveredSampleId: firstDelivered?.sample?.sampleId ?? null,
    counts: {
      delivered: count('delivered'),
      queued: count('queued'),
      held: count('held'),
      parked: count('parked'),
      ignored: count('ignored'),
    },
    unordered: samplesToOrder(unordered).slice(0, MOST_IN_ORDER),
    packageIds: [
      ...new Set(
        categoriesOf(settings).flatMap((name) => smallestWith(CATEGORY_TEST_TYPES[name].id, packages)),
      ),
    ],
    obstacles: [...new Set(obstacles)].slice(0, MOST_OBSTACLES),
  };
}

function isUnordered({ holds, nameInFile }: ResultOutline): boolean {
  return nameInFile !== '' && holds.some(({ code }) => code === 'unmatched-sample');
}

/** Two samples may share a name, so the file's Sample ID is taken, unless it is no sample's own. */
function samplesToOrder(injections: Injection[]): Progress['unordered'] {
  const samples = injections.map(({ sample, sampleId }) => {
    const isShared = injections.some((other) => other.sampleId === sampleId && other.sample !== sample);
    return {
      name: sample,
      limsId: sampleId && !isShared && !SHORT_NUMBER.test(sampleId) ? sampleId : sample,
    };
  });
  return [...new Map(samples.map((sample) => [foldName(sample.limsId), sample])).values()];
}

function smallestWith(testTypeId: number, packages: Package[]): number[] {
  return packages
    .filter(({ active, test_types }) => active && test_types.some(({ id }) => id === testTypeId))
    .sort((first, second) => first.test_types.length - second.test_types.length)
    .slice(0, 1)
    .map(({ id }) => id);
}
