import type { QcCheck } from '../../../shared/qc.ts';
import { categoriesOf } from '../../../shared/settings.ts';
import {
  injectionsById,
  injectionsOfOrigin,
  injectionsOfSample,
  type StoredInjection,
} from '../../store/injections.ts';
import { getInstrument } from '../../store/instruments.ts';
import { sampleChecksOf } from '../../store/results.ts';
import type { Store } from '../../store/store.ts';
import { nameInjection } from '../calculation/preparation/preparations.ts';
import type { SampleWork } from '../evaluate-sample.ts';
import { sampleIdsOf } from '../sample-facts.ts';
import { findRun, roleOf } from './find-run.ts';
import { samplesOf } from './runs.ts';
import { withinReachOf } from './shield.ts';

// Which results a check bears on. Those that were sent are among them, so that a later failure flags them.

/** The samples in the runs of those of these injections that are controls or standards. */
export function workBesideControls(store: Store, originIds: number[]): SampleWork[] {
  const controls = originIds
    .flatMap((originId) => injectionsOfOrigin(store, originId).slice(-1))
    .filter(({ instrumentId, data }) => {
      const { qc } = getInstrument(store, instrumentId).settings;
      // Whatever it is matched to now, since it may have been taken for a control until then.
      const role = qc && roleOf({ ...data, name: data.sample, sampleId: null }, qc);
      return role && role !== 'sample' && role !== 'other';
    });
  return workBeside(store, controls);
}

/** The other samples in the runs of a sample's duplicates and spikes. */
export function workBesideSample(store: Store, { sample }: SampleWork, checks: QcCheck[]): SampleWork[] {
  const injections = injectionsById(
    store,
    checks.map(({ injectionId }) => injectionId),
  );
  return workBeside(store, injections).filter((work) => work.sample.sampleId !== sample.sampleId);
}

function workBeside(store: Store, injections: StoredInjection[]): SampleWork[] {
  const seen = new Set<number>();
  return injections.flatMap((injection) => {
    const { id, instrumentId } = injection;
    const { qc } = getInstrument(store, instrumentId).settings;
    if (!qc || seen.has(id)) return [];
    const { timed, members: run } = findRun(store, injection, qc);
    const members = timed ? withinReachOf(store, injection, run) : run;
    if (members.length === run.length) for (const member of members) seen.add(member.id);
    return samplesOf(members).map((sample) => ({ instrumentId, sample }));
  });
}

export function checksOfSample(store: Store, { instrumentId, sample }: SampleWork): QcCheck[] {
  const { settings } = getInstrument(store, instrumentId);
  if (!settings.qc) return [];
  return categoriesOf(settings).flatMap((category) => sampleChecksOf(store, instrumentId, sample, category));
}

export function hasQcOfItsOwn(store: Store, { instrumentId, sample }: SampleWork): boolean {
  const { settings } = getInstrument(store, instrumentId);
  if (!settings.qc) return false;
  const ids = sampleIdsOf(store, sample);
  return injectionsOfSample(store, instrumentId, sample).some(
    (injection) => nameInjection(injection, settings, ids).name.role !== 'sample',
  );
}
