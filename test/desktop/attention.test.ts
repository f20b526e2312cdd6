import { describe, expect, test } from 'vitest';
import { createNotices } from '../../main/desktop/decisions/notices.ts';
import { tooltipOf, trayStatus } from '../../main/desktop/decisions/tray-status.ts';
import { startBench, startLims } from '../support/bench.ts';

const MINUTE = 60_000;

function running({ lims = 'online', held = 0, queued = 0, refused = 0, alerts = [], heldRuns = [] } = {}) {
  const counts = { results: { held, queued }, exports: { refused } };
  return {
    kind: 'running',
    heldRuns,
    overview: { connection: { state: lims }, counts, alerts, instruments: [{}, {}] },
  };
}

const run = (id, held, { at = 0, awaitingApproval = 0 } = {}) => ({
  id,
  instrument: 'ICP',
  label: `run${id}.csv`,
  receivedAt: new Date(at).toISOString(),
  held,
  awaitingApproval,
});
const lostFolder = (about) => ({ kind: 'folder', about, message: `${about} is gone.` });

describe('the tray', () => {
  test.for([
    [running(), 'working', ['Watching 2 instruments']],
    [running({ lims: 'connecting', queued: 3 }), 'working', ['Watching 2 instruments']],
    [running({ held: 1, refused: 2 }), 'attention', ['1 result is held', '2 files could not be read']],
    [
      running({ alerts: [lostFolder('A'), lostFolder('B')] }),
      'attention',
      ['An export folder cannot be reached'],
    ],
    [
      running({ lims: 'refused', alerts: [{ kind: 'connection' }] }),
      'attention',
      ['The LIMS refuses this app'],
    ],
    [
      running({ lims: 'offline', queued: 4, held: 2 }),
      'offline',
      ['The LIMS is offline, and 4 results are waiting', '2 results are held'],
    ],
    [{ kind: 'starting' }, 'offline', ['Starting']],
    [{ kind: 'service-stopped' }, 'attention', ['The Assay Bridge service has stopped']],
  ])('shows state %# as it is', ([state, icon, lines]) => {
    expect(trayStatus(state)).toEqual({ icon, lines });
  });

  test("its tooltip fits Windows's 127 characters", () => {
    expect(tooltipOf('App', { lines: ['One', 'Two'] })).toBe('App\nOne\nTwo');
    expect(tooltipOf('App', { lines: Array(20).fill('A long line') })).toMatch(/^.{126}…$/s);
  });
});

describe('notifications', () => {
  test('a run gets one, once its files have stopped coming, however many samples follow', () => {
    const due = createNotices();
    expect(due(running({ heldRuns: [run(7, 1)] }), 5000)).toEqual([]);
    expect(due(running({ heldRuns: [run(7, 20)] }), MINUTE)).toEqual([
      { title: 'ICP: 20 results need review', body: 'run7.csv', path: '/review/runs/7' },
    ]);
    expect(due(running(), 2 * MINUTE)).toEqual([]);
    const later = [run(7, 40, { at: 100 * MINUTE }), run(8, 1, { awaitingApproval: 1 })];
    expect(due(running({ heldRuns: later }), 200 * MINUTE)).toMatchObject([
      { title: 'ICP: 1 result awaits approval' },
    ]);
  });

  test('many at once, as after a weekend, are one', () => {
    const due = createNotices();
    const state = running({ refused: 2, heldRuns: [run(1, 1), run(2, 1), run(3, 1)] });
    expect(due(state, MINUTE)).toMatchObject([{ title: '4 things need attention', path: '/today' }]);
    expect(due(state, 500 * MINUTE)).toEqual([]);
  });

  test('a lost share is one, and one that comes and goes is told once an hour', () => {
    const due = createNotices();
    const lost = running({ alerts: [lostFolder('A'), lostFolder('B')] });
    expect(due(lost, 0)).toEqual([
      { title: 'An export folder cannot be reached', body: 'A is gone. And 1 more.', path: '/settings' },
    ]);
    const minutes = Array.from({ length: 130 }, (_, minute) => minute + 1);
    const toldAt = minutes.filter((minute) => due(minute % 2 ? running() : lost, minute * MINUTE).length > 0);
    expect(toldAt).toEqual([60, 120]);
  });

  test('more unreadable files are told again, and the same ones are not', () => {
    const due = createNotices();
    const told = (refused, minute) => due(running({ refused }), minute * MINUTE).map(({ title }) => title);
    expect([told(1, 0), told(2, 10), told(2, 70), told(2, 200), told(1, 300)]).toEqual([
      ['1 file could not be read'],
      [],
      ['2 files could not be read'],
      [],
      [],
    ]);
  });

  test('more parked results are told again, although they are one alert', () => {
    const due = createNotices();
    const parked = (count) => running({ alerts: [{ kind: 'parked', about: '', count, message: '' }] });
    expect(
      [undefined, undefined, 50].map((count, hour) => due(parked(count), hour * 60 * MINUTE).length),
    ).toEqual([1, 0, 1]);
  });

  test('an outage is told once results have waited a quarter of an hour', () => {
    const due = createNotices();
    const told = (queued, minute) =>
      due(running({ lims: 'offline', queued }), minute * MINUTE).map(({ title }) => title);
    expect([told(0, 0), told(0, 30), told(2, 31), told(2, 45), told(3, 46), told(9, 200)]).toEqual([
      [],
      [],
      [],
      [],
      ['3 results are waiting for the LIMS'],
      [],
    ]);
  });

  test('a service that restarts, or a LIMS that is briefly away, is no news, and a service that stays stopped is', () => {
    const due = createNotices();
    const stopped = { kind: 'service-stopped', reason: '' };
    const states = [stopped, running({ lims: 'offline', queued: 9 }), stopped, stopped, stopped];
    expect(states.map((state, minute) => due(state, minute * MINUTE).length)).toEqual([0, 0, 0, 1, 0]);
  });
});

test('the engine lists the runs that need a person, and not one that only waits for its QC', async () => {
  const lims = await startLims();
  const [first, second] = [await lims.order(), await lims.order()];
  const bench = await startBench(lims);
  const qc = {
    checks: { ccv: 'required' },
    criteria: { '*': { ccvAmount: '5', ccvLow: '90', ccvHigh: '110' } },
  };
  const waiting = await bench.addInstrument('GC', { category: 'terpenes', qc });
  waiting.write('open.csv', ['CCV,Linalool,5,%', `${first.id},Linalool,1,%`]);
  await bench.held('qc-waiting');
  expect(await bench.ui.runs.held()).toEqual([]);

  const icp = await bench.addInstrument('ICP', { category: 'metals', release: 'review' });
  icp.write('batch.csv', [`${first.id},Lead,1,ppm`, `${second.id},Lead,2,ppm`, 'NOT-ORDERED,Lead,3,ppm']);
  await expect
    .poll(() => bench.ui.runs.held())
    .toMatchObject([{ instrument: 'ICP', label: 'batch.csv', held: 3, awaitingApproval: 2 }]);
});
