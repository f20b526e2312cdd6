import { categoriesOf, reportingOf } from '../../shared/settings.ts';
import { noWorkings } from '../../shared/workings.ts';
import { digest } from '../basics/digest.ts';
import { currentLims } from '../store/connection.ts';
import { deliveriesOfResult } from '../store/deliveries.ts';
import {
  clearSample,
  injectionsOfOrigin,
  injectionsOfSample,
  type StoredInjection,
  setSample,
} from '../store/injections.ts';
import { getInstrument } from '../store/instruments.ts';
import { samplesNamed } from '../store/mirror.ts';
import {
  deleteUnmatchedResult,
  type Evaluation,
  resultsOfSample,
  unmatchedResultOf,
} from '../store/results.ts';
import type { Store } from '../store/store.ts';
import { idsOf } from './calculation/choose-injections.ts';
import type { SampleWork } from './evaluate-sample.ts';
import { matchSample, type SampleMatch } from './match-sample.ts';
import { lastSent } from './release.ts';
import { saveEvaluation } from './save-evaluation.ts';

/** Returns the work that the injection belongs to, or keeps a result that says why it has no sample. */
export function matchOrigin(store: Store, originId: number): SampleWork | null {
  const versions = injectionsOfOrigin(store, originId);
  const newest = versions.at(-1);
  if (!newest) return null;
  const { instrumentId, data } = newest;
  if (newest.sample) {
    deleteUnmatchedResult(store, originId);
    return { instrumentId, sample: newest.sample };
  }

  const { settings } = getInstrument(store, instrumentId);
  const lims = currentLims(store);
  const existing = unmatchedResultOf(store, originId);
  const rejection = existing?.choices.rejection;
  const match = matchSample(data, settings, (name) => samplesNamed(store, lims, name));

  let standing: Pick<Evaluation, 'verdict' | 'reason' | 'holds'>;
  if (rejection?.injectionIds.includes(newest.id)) {
    standing = { verdict: 'rejected', reason: rejection.reason, holds: [] };
  } else if (match.kind === 'matched') {
    const sample = { lims, sampleId: match.sampleId };
    setSample(store, originId, sample, 'name');
    deleteUnmatchedResult(store, originId);
    return { instrumentId, sample };
  } else {
    standing = standingWithoutSample(match, newest);
  }

  const [category = 'miscellaneous'] = categoriesOf(settings);
  const injectionIds = idsOf(versions);
  saveEvaluation(store, { instrumentId, category, sample: null, originId }, existing, {
    ...standing,
    nameInFile: data.sample,
    version: digest([injectionIds, standing]),
    workings: noWorkings(reportingOf(settings, category).unit, injectionIds),
  });
  return null;
}

function standingWithoutSample(
  match: Exclude<SampleMatch, { kind: 'matched' }>,
  { vanishedIn, path }: StoredInjection,
): Pick<Evaluation, 'verdict' | 'reason' | 'holds'> {
  if (match.kind === 'ignored') return { verdict: 'ignored', reason: match.reason, holds: [] };
  if (vanishedIn === null) return { verdict: 'held', reason: null, holds: [match.hold] };
  const message = `${match.hold.message} ${path} has since been saved without it; reject it if the name was a mistake.`;
  return { verdict: 'held', reason: null, holds: [{ ...match.hold, message }] };
}

/** Until something is sent, a match by name follows the lab's patterns. Returns the origins that lost theirs. */
export function undoStaleMatches(store: Store, { instrumentId, sample }: SampleWork): number[] {
  if (sample.lims !== currentLims(store)) return [];
  const results = resultsOfSample(store, instrumentId, sample);
  if (results.some(({ id, choices }) => choices.rejection || lastSent(deliveriesOfResult(store, id))))
    return [];

  const { settings } = getInstrument(store, instrumentId);
  const stale = injectionsOfSample(store, instrumentId, sample).filter(({ assigned, data }) => {
    if (assigned) return false;
    const match = matchSample(data, settings, (name) => samplesNamed(store, sample.lims, name));
    return match.kind !== 'matched' || match.sampleId !== sample.sampleId;
  });
  const originIds = [...new Set(stale.map(({ originId }) => originId))];
  for (const originId of originIds) clearSample(store, originId);
  return originIds;
}
