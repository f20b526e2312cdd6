import fc from 'fast-check';
import { expect, test } from 'vitest';
import { evaluateSamples } from '../../main/results/evaluate.ts';
import { findRun } from '../../main/results/runs/find-run.ts';
import { workBesideControls } from '../../main/results/runs/run-mates.ts';
import { injectionsById } from '../../main/store/injections.ts';
import { getInstrument } from '../../main/store/instruments.ts';
import { storedLab } from './stored-lab.ts';

const QC = { qc: { criteria: { '*': { ccvAmount: '1', lcsAmount: '1', blankMax: '0.5' } } } };
const BOTH = { Lead: 1, Arsenic: 1 };

/** The samples that the last of these injections, each in a file of its own, has evaluated again. */
function reachedBy(...injections) {
  const { store, read, takeIn } = storedLab(QC);
  const origins = store.transaction(() =>
    injections.map((one, minute) => {
      const injection = { minute, amounts: BOTH, ...(typeof one === 'string' ? { name: one } : one) };
      return takeIn(read(`${minute}.csv`, [injection]));
    }),
  );
  return workBesideControls(store, origins.at(-1)).map(({ sample }) => sample.sampleId);
}

test('a CCV has only the samples since the last one evaluated again', () => {
  expect(reachedBy('S-1', 'CCV', 'S-2', 'S-3', 'CCV')).toEqual(['S-2', 'S-3']);
  expect(reachedBy('S-1', 'CCV', 'S-2', 'CCV', 'CCV')).toEqual(['S-2']);
});

test.each([
  ['a blank', 'CCV', 'Blank'],
  ['an ICV', 'CCV', 'ICV'],
  ['a CCV with an analyte that the last one lacks', { name: 'CCV', amounts: { Lead: 1 } }, 'CCV'],
  ['a CCV that is read after a later injection', 'CCV', { name: 'CCV', minute: 2.5 }],
])('%s has the whole run evaluated again', (_what, earlier, last) => {
  expect(reachedBy('S-1', earlier, 'S-2', 'S-3', last)).toEqual(['S-1', 'S-2', 'S-3']);
});

test('so has any CCV of a run that came out of order', () => {
  expect(reachedBy('S-2', 'CCV', { name: 'S-1', minute: -1 }, 'S-3', 'CCV')).toEqual(['S-1', 'S-2', 'S-3']);
});

test('however the files of a run arrive, evaluating every sample again changes nothing', () => {
  const { store, review, instrumentId, read, takeIn } = storedLab(QC);
  const injection = fc.record({
    name: fc.constantFrom('S-', 'S-', 'S-', 'S-', 'CCV', 'CCV', 'CCV', 'CCV', 'ICV', 'Blank'),
    amounts: fc.constantFrom(BOTH, BOTH, BOTH, { Lead: 1 }, { Lead: 2, Arsenic: 1 }),
    endsCommit: fc.boolean(),
  });
  const results = () => store.all('SELECT sample_id, holds, packed_workings FROM results ORDER BY id');

  function arrive(injections) {
    const files = [];
    for (const [minute, { name, amounts, endsCommit }] of injections.entries()) {
      files.push(read(`${minute}.csv`, [{ name: name + minute, minute, amounts }]));
      if (endsCommit) takeIn(...files.splice(0));
    }
    takeIn(...files);
    const asArrived = results();
    const samples = store.all('SELECT lims, id AS sampleId FROM samples');
    evaluateSamples(
      review,
      samples.map((sample) => ({ instrumentId, sample })),
    );
    expect(results()).toEqual(asArrived);
  }
  const run = fc.array(injection, { minLength: 8, maxLength: 12 });
  fc.assert(
    fc.property(run, (injections) => store.rehearse(() => arrive(injections))),
    { numRuns: 25 },
  );
});

test('a run reaches back to its last pause, however long ago, and for 72 hours at most', () => {
  const { store, instrumentId, read, takeIn } = storedLab(QC);
  const hoursOf = (hours) =>
    store.rehearse(() => {
      const ids = takeIn(...hours.map((hour) => read(`${hour}.csv`, [{ name: 'Rinse', minute: hour * 60 }])));
      const [last] = injectionsById(store, ids.slice(-1));
      const { members } = findRun(store, last, getInstrument(store, instrumentId).settings.qc);
      return members.map(({ path }) => Number.parseFloat(path));
    });

  expect(hoursOf([0, 1, 5.25, 9.25, 10, 14, 18])).toEqual([5.25, 9.25, 10, 14, 18]);
  const everyThreeHours = Array.from({ length: 28 }, (_, index) => index * 3);
  expect(hoursOf(everyThreeHours)).toEqual(everyThreeHours.slice(3));
});
