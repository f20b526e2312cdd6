import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { labDataRecord } from '../../main/local-lims/records/lab-data.ts';
import { COMPOUNDS } from '../../main/local-lims/reference/compounds.ts';
import { carryOver } from '../../main/sync/merging/carry-over.ts';
import { tableVerdictsOf } from '../../main/sync/merging/judgement.ts';
import { merge } from '../../main/sync/merging/merge.ts';
import { validateTestResults } from '../../shared/lims/validate-results.ts';
import { accepted, injection, reading } from '../results/calculation.ts';

const [PASSED, FAILED, COMPLETED] = [1, 2, 3];
const NOW = '2026-12-01T12:00:00Z';
const RETRACTION = { payload: { info_fields: {}, compounds: [] } };
const DRY_AT_10 = 'Dry weight, at 10% moisture.';

/** A version as the real calculation gives it. Values and limits are in ppm, or % for cannabinoids. */
function version(category, values, { limits, table, moisture, ...settings } = {}) {
  const unit = category === 'cannabinoids' ? '%' : 'ppm';
  const readings = Object.entries(values).map(([name, value]) =>
    value.startsWith('<')
      ? reading(name, null, unit, { state: 'not-detected', loq: value.slice(1) })
      : reading(name, value, unit),
  );
  const rows = Object.entries(limits ?? {}).map(([analyte, limit]) => ({ analyte, limit, unit }));
  const { payload, workings } = accepted(
    { category, actionLimits: Boolean(limits), dryWeight: Boolean(moisture), ...settings },
    injection(readings),
    {
      limits: { tables: limits ? [{ name: 'Limits', category, limits: rows, ...table }] : [] },
      ...(moisture && { moisture: { percent: moisture, source: 'Balance' } }),
    },
  );
  expect(payload).not.toBeNull();
  return { payload, table: tableVerdictsOf(workings) };
}

function withFields({ payload, table }, info, fields) {
  const compounds = payload.compounds.map((entry) => ({ ...entry, ...fields }));
  return { table, payload: { info_fields: { ...payload.info_fields, ...info }, compounds } };
}

/** One category of one sample, kept and returned by the LIMS's own rules, and the PCs that write to it. */
function sampleIn(rule, category) {
  let stored = {};
  const read = () => labDataRecord({ createdAt: NOW, results: { categories: stored } }, rule);
  function submit(categories) {
    const outcome = validateTestResults({ categories }, COMPOUNDS);
    expect(outcome.error).toBeUndefined();
    stored = outcome.results.categories;
  }

  function pc() {
    const deliveries = [];
    const lay = () =>
      merge({ base: carryOver(read(), rule), deliveries, compounds: COMPOUNDS, now: Date.parse(NOW) });

    /** As the outbox does. Returns how the newest delivery stood at the first read. */
    function look() {
      const { categories, outcomes } = lay();
      if (outcomes.some(({ overlay }) => overlay.kind === 'changed')) submit(categories);
      for (const { delivery, overlay } of outcomes) {
        const isThere = overlay.kind === 'changed' || overlay.kind === 'present';
        Object.assign(delivery, isThere ? { state: 'delivered', deliveredAt: NOW } : { state: 'parked' });
      }
      expect(lay().outcomes.filter(({ overlay }) => overlay.kind !== 'present')).toEqual([]);
      return outcomes.find(({ delivery }) => delivery === deliveries.at(-1))?.overlay;
    }
    function send(sent, resultId = 1) {
      for (const delivery of deliveries) if (delivery.resultId === resultId) delivery.state = 'superseded';
      const fresh = { state: 'queued', mayOverwrite: [], losses: 0, sentAt: null, deliveredAt: null };
      deliveries.push({ id: deliveries.length + 1, resultId, category, ...fresh, ...sent });
      return look();
    }
    return { send, look, deliveries };
  }

  return {
    pc,
    info: () => stored[category].info_fields,
    entry: (name) => stored[category].compounds.find((entry) => entry.name === name),
    /** A person's or a script's change. */
    edit(change) {
      const categories = structuredClone(Object.fromEntries(carryOver(read(), rule).categories));
      change(categories[category]);
      submit(categories);
    },
    /** Returns what writes the sample back as it is now, as a writer with an old read would. */
    staleWrite() {
      const old = stored;
      return () => submit(old);
    },
  };
}

const LIMITS = { lead: '0.5', mercury: '0.1' };
const AT_OR_ABOVE = { comparator: 'at-or-above' };
// In ppm, so that the fixed rule returns other numbers than were sent.
const metals = (values, options) =>
  version('metals', values, { reportUnit: 'ppm', limits: LIMITS, ...options });
const hemp = (values, limit = '0.3') => version('cannabinoids', values, { limits: { total_thc: limit } });

describe.each(['report', 'fixed'])('under the %s rule', (rule) => {
  describe('a category that is ours alone', () => {
    const BOTH = { lead: '0.5', mercury: '0.01' };

    it.each([
      ['a stricter limit', {}, { limits: { ...LIMITS, lead: '0.4' } }, PASSED, FAILED],
      ['a looser limit', { limits: { ...LIMITS, lead: '0.4' } }, {}, FAILED, PASSED],
      ['another comparator', {}, { table: AT_OR_ABOVE }, PASSED, FAILED],
      ['the first comparator again', { table: AT_OR_ABOVE }, {}, FAILED, PASSED],
      ['an analyte added to the table', {}, { limits: { ...LIMITS, arsenic: '1' } }, PASSED, COMPLETED],
      ['an analyte dropped from the table', { limits: { ...LIMITS, arsenic: '1' } }, {}, COMPLETED, PASSED],
      ['limits turned on', { limits: undefined }, {}, COMPLETED, PASSED],
      ['limits turned off', {}, { limits: undefined }, PASSED, COMPLETED],
      ['limits turned off after a failure', { table: AT_OR_ABOVE }, { limits: undefined }, FAILED, COMPLETED],
    ])('follows %s, also after a stale write', (_change, first, second, statusBefore, statusAfter) => {
      const sample = sampleIn(rule, 'metals');
      const pc = sample.pc();
      pc.send(metals(BOTH, first));
      expect(sample.info().status).toBe(statusBefore);
      const goBack = sample.staleWrite();

      const next = metals(BOTH, second);
      for (const step of [() => pc.send(next), () => goBack() ?? pc.look()]) {
        expect(step().kind).toBe('changed');
        expect(sample.info()).toEqual({ ...next.payload.info_fields, status: statusAfter });
        expect([sample.entry('lead'), sample.entry('mercury')]).toEqual(next.payload.compounds);
      }
    });

    it('shows and lifts the failure of a total, which no compound shows', () => {
      const sample = sampleIn(rule, 'cannabinoids');
      const pc = sample.pc();
      // 0.1 + 0.877 × 0.2 = 0.2754, and with 0.3 it is 0.3631.
      const statuses = ['0.2', '0.3', '0.2'].map((thca) => {
        pc.send(hemp({ d9_thc: '0.1', thca }));
        return sample.info().status;
      });
      expect(statuses).toEqual([PASSED, FAILED, PASSED]);
      expect(sample.info().footnote).toBe('Total THC is 0.2754 %, under the limit of 0.3 %. It passes.');

      pc.send(hemp({ d9_thc: '0.1', thca: '0.2' }, '0.4'));
      expect(sample.info().footnote).toBe('Total THC is 0.2754 %, under the limit of 0.4 %. It passes.');
    });

    it('follows what qPCR finds', () => {
      const sample = sampleIn(rule, 'microbials');
      const qpcr = { cutoffs: { '*': '40' }, controls: ['IC'], present: '1', absent: '0' };
      const limits = [{ analyte: 'salmonella', limit: 'any-detection', unit: 'cfu/g' }];
      const plate = (cq) => {
        const target = reading('Salmonella', cq, 'Cq', cq ? {} : { state: 'not-detected' });
        const { payload, workings } = accepted(
          { category: 'microbials', actionLimits: true, qpcr },
          injection([target, reading('IC', '30', 'Cq')]),
          { limits: { tables: [{ name: 'Limits', category: 'microbials', limits }] } },
        );
        return { payload, table: tableVerdictsOf(workings) };
      };
      const pc = sample.pc();
      pc.send(plate(null));
      pc.send(plate('25'));
      expect([sample.info().status, sample.entry('salmonella').qualifiers]).toEqual([FAILED, 'Present']);
      pc.send(plate(null));
      expect([sample.info().status, sample.entry('salmonella').qualifiers]).toEqual([PASSED, 'Absent']);
      expect(sample.info().footnote).toBe('By qPCR, which gives presence and no count. Present: none.');
    });

    it('gets its failure back, but keeps a failure that a person set since', () => {
      const sample = sampleIn(rule, 'metals');
      const pc = sample.pc();
      pc.send(metals(BOTH, { table: AT_OR_ABOVE }));
      sample.edit(({ info_fields }) => Object.assign(info_fields, { status: PASSED }));
      pc.look();
      expect(sample.info().status).toBe(FAILED);

      pc.send(metals({ ...BOTH, lead: '0.2' }));
      sample.edit(({ info_fields }) => Object.assign(info_fields, { status: FAILED }));
      expect(pc.look().kind).toBe('present');
    });

    it('gets a lost footnote back, though not for ever', () => {
      const sample = sampleIn(rule, 'metals');
      const pc = sample.pc();
      const loseIt = () => sample.edit(({ info_fields }) => delete info_fields.footnote);
      pc.send(metals(BOTH, { moisture: '10' }));
      loseIt();
      pc.look();
      expect(sample.info().footnote).toBe(DRY_AT_10);
      pc.deliveries[0].losses = 4;
      loseIt();
      expect(pc.look().kind).toBe('present');
    });
  });

  describe('what an earlier version wrote', () => {
    const QC_IDS = { analytical_batch_id: 'run-7', qc_blank_id: 'MB-1', qc_lcs_id: 'LCS-1' };
    const rich = (values, options) =>
      withFields(metals(values, { secondaryUnit: 'ppb', ...options }), QC_IDS, {
        spike: '97.5',
        rpd: '3.10',
        qualifiers: 'J',
      });
    const plain = (values) => metals(values, { limits: undefined });

    it.each(['0.2', '0.3'])('goes when a version with lead at %s lacks it', (lead) => {
      const sample = sampleIn(rule, 'metals');
      const pc = sample.pc();
      pc.send(rich({ lead: '0.18' }, { moisture: '10' }));
      expect(sample.entry('lead')).toMatchObject({ value: '0.2', limit: '0.5' });
      pc.send(plain({ lead }));
      expect(sample.entry('lead')).toEqual({ name: 'lead', value: lead });
      expect(Object.keys(sample.info()).sort()).toEqual(
        ['digits', 'digits_method', 'input_units', 'report_units', 'status'].sort(),
      );
    });

    it('stays where someone has changed it, as does what they added', () => {
      const sample = sampleIn(rule, 'metals');
      const pc = sample.pc();
      pc.send(rich({ lead: '0.18' }, { moisture: '10' }));
      sample.edit(({ info_fields, compounds: [lead] }) => {
        Object.assign(info_fields, { qc_lcs_id: 'LCS-2', footnote: `By ICP-MS. ${DRY_AT_10} Amended.` });
        Object.assign(lead, { limit: String(lead.limit * 2), spike: '99', stdev: '2' });
      });
      pc.send(plain({ lead: '0.3' }));
      expect(sample.entry('lead')).toEqual({
        name: 'lead',
        value: '0.3',
        limit: '1',
        spike: '99',
        stdev: '2',
      });
      expect(sample.info()).toMatchObject({ qc_lcs_id: 'LCS-2', footnote: 'By ICP-MS. Amended.' });
      expect(sample.info()).not.toHaveProperty('qc_blank_id');
    });

    it("goes with a retraction, and leaves the other writer's", () => {
      const sample = sampleIn(rule, 'metals');
      const [icp, analyser] = [sample.pc(), sample.pc()];
      analyser.send(withFields(metals({ mercury: '0.009' }, { moisture: '10' }), { qc_lcs_id: 'Hg-LCS' }));
      const before = sample.info();
      icp.send(rich({ lead: '0.45' }, { moisture: '10', table: AT_OR_ABOVE }));
      expect(sample.info()).toMatchObject({ status: FAILED, qc_blank_id: 'MB-1', qc_lcs_id: 'Hg-LCS' });

      icp.send(RETRACTION);
      expect(sample.info()).toEqual({ ...before, input_units: expect.any(String) });
      expect(before).toMatchObject({ status: COMPLETED, reported_as_wet: false, footnote: DRY_AT_10 });
    });

    it('stays where another instrument of this PC has the same', () => {
      const sample = sampleIn(rule, 'metals');
      const pc = sample.pc();
      pc.send(rich({ lead: '0.2' }), 1);
      pc.send(rich({ mercury: '0.01' }), 2);
      pc.send(RETRACTION, 1);
      expect(sample.info()).toMatchObject({ ...QC_IDS, secondary_report_units: 'ppb' });
    });

    it('is replaced in a shared category too', () => {
      const sample = sampleIn(rule, 'metals');
      const [icp, analyser] = [sample.pc(), sample.pc()];
      icp.send(rich({ lead: '0.2' }));
      analyser.send(metals({ mercury: '0.01' }));
      icp.send(withFields(metals({ lead: '0.3' }), { analytical_batch_id: 'run-8' }));
      expect(sample.info().analytical_batch_id).toBe('run-8');
      expect(sample.info()).not.toHaveProperty('qc_blank_id');
    });
  });

  describe.each(['PCs', 'instruments of one PC'])('a category that two %s share', (writers) => {
    function share(category = 'metals') {
      const sample = sampleIn(rule, category);
      const first = sample.pc();
      const second = writers === 'PCs' ? sample.pc() : first;
      const look = () => [first.look(), second.look()];
      return { sample, look, one: (sent) => first.send(sent, 1), other: (sent) => second.send(sent, 2) };
    }

    // Each is an amount as a share of the limit, its table's rules, and the lab's verdict.
    const OUTCOMES = {
      passes: [(limit) => String(limit / 2), {}, 'pass'],
      'passes once rounded': [(limit) => `${limit}4`, { rounding: 'as-limit' }, 'pass'],
      fails: [(limit) => String(limit * 2), {}, 'fail'],
      'fails at the limit': [(limit) => limit, AT_OR_ABOVE, 'fail'],
      'is unproven': [(limit) => `<${limit * 2}`, {}, 'unproven'],
      'is retracted': [null, {}, 'absent'],
    };

    it('has the status and footnotes of what is in it, after any versions in any order', () => {
      const step = fc.tuple(fc.constantFrom('lead', 'mercury'), fc.constantFrom(...Object.keys(OUTCOMES)));
      const versions = new Map();
      function versionOf(analyte, outcome) {
        const [amount, table] = OUTCOMES[outcome];
        const key = `${analyte} ${outcome}`;
        if (amount && !versions.has(key))
          versions.set(key, metals({ [analyte]: amount(LIMITS[analyte]) }, { table }));
        return versions.get(key) ?? RETRACTION;
      }

      fc.assert(
        fc.property(fc.array(step, { minLength: 2, maxLength: 6 }), (steps) => {
          const { sample, one, other, look } = share();
          const now = { lead: 'is retracted', mercury: 'is retracted' };
          for (const [analyte, outcome] of steps) {
            (analyte === 'lead' ? one : other)(versionOf(analyte, outcome));
            now[analyte] = outcome;
            const verdicts = Object.values(now).map((name) => OUTCOMES[name][2]);
            if (verdicts.every((verdict) => verdict === 'absent')) continue;

            const unfailed = verdicts.every((verdict) => verdict === 'pass') ? PASSED : COMPLETED;
            const { status, footnote = '' } = sample.info();
            expect(status).toBe(verdicts.includes('fail') ? FAILED : unfailed);
            const texts = Object.entries(now).flatMap(
              (pair) => versionOf(...pair).payload.info_fields.footnote ?? [],
            );
            expect([texts.join(' '), texts.toReversed().join(' ')]).toContain(footnote);
            expect(look().filter((overlay) => overlay && overlay.kind !== 'present')).toEqual([]);
          }
        }),
        { seed: 6, numRuns: 120 },
      );
    });

    it('is no pass where the other instrument applies no limits, or the table has a third analyte', () => {
      const { sample, one, other } = share();
      other(metals({ mercury: '0.01' }, { limits: undefined }));
      one(metals({ lead: '0.2' }));
      expect(sample.info().status).toBe(COMPLETED);
      other(metals({ mercury: '0.01' }));
      expect(sample.info().status).toBe(PASSED);
      one(metals({ lead: '0.2' }, { limits: { ...LIMITS, arsenic: '1' } }));
      expect(sample.info().status).toBe(COMPLETED);
    });

    it("takes the other's word for a total, unless each has one of its parts", () => {
      const whole = share('cannabinoids');
      whole.one(hemp({ d9_thc: '0.1', thca: '0.2' }));
      whole.other(hemp({ cbg: '1' }));
      expect(whole.sample.info().status).toBe(PASSED);

      const split = share('cannabinoids');
      const byGc = version(
        'cannabinoids',
        { d9_thc: '0.1' },
        { limits: { total_thc: '0.3' }, decarboxylates: true },
      );
      split.one(byGc);
      expect(split.sample.info().status).toBe(PASSED);
      split.other(hemp({ thca: '0.3' }));
      expect(split.sample.info().status).toBe(COMPLETED);
    });

    it.each([
      [{ moisture: '10' }, {}, 'is reported as received, and other values in its category are by dry weight'],
      [{}, { moisture: '10' }, 'is reported by dry weight, and other values in its category are as received'],
    ])('never mixes dry and as-received values', (first, second, reason) => {
      const { sample, one, other } = share();
      one(metals({ lead: '0.18' }, first));
      expect(other(metals({ mercury: '0.009' }, second)).reason).toContain(reason);
      expect(sample.entry('mercury')).toBeUndefined();

      other(metals({ mercury: '0.009' }, first));
      expect(sample.info().status).toBe(PASSED);
      expect(one(metals({ lead: '0.18' }, second)).reason).toContain(reason);
    });

    it('says at which moisture each dry result stands', () => {
      const { sample, one, other } = share();
      one(metals({ lead: '0.18' }, { moisture: '10' }));
      other(metals({ mercury: '0.009' }, { moisture: '10' }));
      one(metals({ lead: '0.18' }, { moisture: '20' }));
      expect(sample.info().footnote.match(/\d+%/g)).toEqual(['20%', '10%']);
      other(metals({ mercury: '0.009' }, { moisture: '20' }));
      expect(sample.info().footnote.match(/\d+%/g)).toEqual(['20%', '20%']);
    });
  });

  describe('beside a writer that is no bridge', () => {
    function withMercury(ours, fields, info) {
      const sample = sampleIn(rule, 'metals');
      const pc = sample.pc();
      pc.send(ours);
      sample.edit((category) => {
        if (fields) category.compounds.push({ name: 'mercury', ...fields });
        Object.assign(category.info_fields, info);
      });
      return { sample, pc };
    }

    it.each([
      [{ value: '0.05' }, FAILED],
      [{ value: '0' }, COMPLETED],
      [{ value: '0', limit: '0.1', loq: '0.2' }, COMPLETED],
      [{ value: '0.05', limit: '0.1' }, PASSED],
      [{ value: '0.05', limit: '0.1', limitrangelow: '0.06' }, FAILED],
    ])('our failure is lifted only if their %j cannot have failed too', (mercury, status) => {
      const { sample, pc } = withMercury(metals({ lead: '0.9' }), mercury);
      pc.send(metals({ lead: '0.2' }));
      expect(sample.info().status).toBe(status);
    });

    it('a pass is taken off a category that lacks an analyte, and left on one that has them all', () => {
      const lacking = withMercury(metals({ lead: '0.2' }), null, { status: PASSED });
      lacking.pc.look();
      expect(lacking.sample.info().status).toBe(COMPLETED);
      const whole = withMercury(metals({ lead: '0.2' }), { value: '0.05' }, { status: PASSED });
      expect(whole.pc.look().kind).toBe('present');
    });

    it('values of another basis that join ours later are noticed', () => {
      const dry = metals({ lead: '0.18' }, { moisture: '10' });
      const { pc } = withMercury(dry, { value: '0.05' }, { reported_as_wet: true });
      expect(pc.look().kind).toBe('blocked');
    });
  });

  describe('values that a person chose to overwrite', () => {
    function overwrite(theirs, ours) {
      const sample = sampleIn(rule, 'metals');
      const pc = sample.pc();
      sample.pc().send(theirs);
      const { conflicts } = pc.send(ours);
      return { sample, outcome: pc.send({ ...ours, mayOverwrite: conflicts }) };
    }

    it('take their verdict with them', () => {
      const theirs = metals({ lead: '0.5', mercury: '0.01' }, { table: AT_OR_ABOVE });
      const { sample } = overwrite(theirs, metals({ lead: '0.2', mercury: '0.01' }));
      expect(sample.info().status).toBe(PASSED);
      expect(sample.info()).not.toHaveProperty('footnote');
    });

    it('do not leave their dry label on values that are as received', () => {
      const { outcome } = overwrite(metals({ lead: '0.18' }, { moisture: '10' }), metals({ lead: '0.3' }));
      expect(outcome.reason).toContain('marked its category as dry weight');
    });
  });
});
