import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { COMPOUNDS } from '../../main/local-lims/reference/compounds.ts';
import { carryOver } from '../../main/sync/merging/carry-over.ts';
import { merge } from '../../main/sync/merging/merge.ts';

const NOW = Date.parse('2026-12-01T12:00:00Z');
const SENT = '2026-12-01T11:59:00Z';

function category(unit, values, info = {}) {
  const compounds = Object.entries(values).map(([name, value]) =>
    typeof value === 'object' ? { name, ...value } : { name, value },
  );
  return { info_fields: { input_units: unit, report_units: unit, ...info }, compounds };
}

function delivery(name, payload, fields = {}) {
  return {
    id: 9,
    resultId: 1,
    category: name,
    payload,
    state: 'queued',
    mayOverwrite: [],
    sentAt: null,
    deliveredAt: null,
    ...fields,
  };
}
const earlier = (name, payload) => delivery(name, payload, { id: 1, state: 'superseded', sentAt: SENT });

function merged(categories, deliveries, rule = 'report') {
  const outcome = merge({
    base: carryOver({ categories }, rule),
    deliveries,
    compounds: COMPOUNDS,
    now: NOW,
  });
  return { ...outcome, kinds: outcome.outcomes.map(({ overlay }) => overlay.kind) };
}

const POTENCY = delivery('cannabinoids', category('%', { thca: '20.5' }));

describe('carrying over what others wrote', () => {
  it('turns a read back into valid input, and keeps what it does not know', () => {
    const read = {
      moisture: {
        info_fields: {
          input_units: 'percent',
          report_units: 'percent',
          date_tested: '2026-03-17T00:00:00',
          notes: null,
          metrc_x: 1,
        },
        compounds: [
          { name: 'percent_moisture', value: 1.2e-7, lod: null, spike: 98.5, colour: 'green' },
          { name: 'other', value: null },
        ],
      },
      general: { info_fields: { notes: 'Amended' }, compounds: [] },
      radiation: category('bq/kg', { caesium: 3 }),
    };
    expect(merged(read, [POTENCY]).categories).toEqual({
      moisture: category(
        '%',
        { percent_moisture: { value: '0.00000012', spike: 98.5, colour: 'green' } },
        { date_tested: '2026-03-17', metrc_x: 1 },
      ),
      general: { info_fields: { notes: 'Amended' }, compounds: [] },
      radiation: category('bq/kg', { caesium: '3' }),
      cannabinoids: POTENCY.payload,
    });
  });

  it.each([
    ['report', 'ppm'],
    ['fixed', 'ppb'],
  ])('labels metals reported in ppm, under the %s rule, as %s', (rule, unit) => {
    const { metals } = merged(
      { metals: category('ppm', { lead: 505 }, { input_units: 'mg/g' }) },
      [POTENCY],
      rule,
    ).categories;
    expect(metals).toEqual(category('ppm', { lead: '505' }, { input_units: unit }));
  });

  it('leaves microbials in the unit that they were submitted in', () => {
    const { microbials } = merged(
      { microbials: category('cq', { salmonella: 31.5 }) },
      [POTENCY],
      'fixed',
    ).categories;
    expect(microbials.info_fields.input_units).toBe('cq');
  });

  it('will not guess the rule where it matters, and needs none where it does not', () => {
    expect(merged({ metals: category('ppm', { lead: 505 }) }, [POTENCY], null).kinds).toEqual(['blocked']);
    expect(
      merged({ metals: category('ppm', { lead: { value: 0, loq: 5 } }) }, [POTENCY], null).kinds,
    ).toEqual(['blocked']);
    expect(merged({ metals: category('ppm', { lead: 0 }) }, [POTENCY], null).kinds).toEqual(['changed']);
    expect(merged({ metals: category('ppb', { lead: 505 }) }, [POTENCY], null).kinds).toEqual(['changed']);
  });
});

describe('a category that is shared', () => {
  const theirs = category(
    'ppm',
    { mercury: { value: 0.01, limit: 0.1 } },
    { digits: 4, notes: 'Cold vapour', status: 1 },
  );
  const lead = delivery(
    'metals',
    category('ppb', { lead: { value: '505', loq: '10' } }, { digits: 0, status: 3 }),
  );

  it('takes our values in its unit, and keeps its info fields, but no pass over a value without a limit', () => {
    expect(merged({ metals: theirs }, [lead]).categories.metals).toEqual(
      category(
        'ppm',
        { mercury: { value: '0.01', limit: '0.1' }, lead: { value: '0.505', loq: '0.01' } },
        { digits: 4, notes: 'Cold vapour', status: 3 },
      ),
    );
  });

  it('keeps a failure that we did not cause', () => {
    const failed = category('ppm', { mercury: 0.01 }, { status: 2 });
    expect(merged({ metals: failed }, [lead]).categories.metals.info_fields.status).toBe(2);
  });

  it.each([
    ['400', '600', 1, 2],
    ['600', '400', 2, 1],
    ['600', '500', 2, 1],
  ])(
    'judges lead going from %s to %s against a limit of 500 that someone added',
    (before, after, status, expected) => {
      const base = { metals: category('ppb', { lead: { value: Number(before), limit: 500 } }, { status }) };
      const versions = [
        earlier('metals', category('ppb', { lead: before })),
        delivery('metals', category('ppb', { lead: after })),
      ];
      expect(merged(base, versions).categories.metals).toEqual(
        category('ppb', { lead: { value: after, limit: '500' } }, { status: expected }),
      );
    },
  );

  it('is not merged where the two disagree on the weight of a unit', () => {
    const ours = delivery('cannabinoids', category('mg/unit', { cbd: '10' }, { unit_weight: '4' }));
    expect(
      merged({ cannabinoids: category('mg/unit', { d9_thc: 5 }, { unit_weight: 5 }) }, [ours]).kinds,
    ).toEqual(['blocked']);
  });
});

describe('a compound that is already there', () => {
  it('needs no write where it is ours', () => {
    expect(merged({ cannabinoids: category('%', { thca: 20.5 }) }, [POTENCY]).kinds).toEqual(['present']);
  });

  it('is a conflict where someone else wrote another value, even under a synonym', () => {
    const base = { cannabinoids: category('mg/g', { cannabidiol: 12 }) };
    const { outcomes, categories } = merged(base, [delivery('cannabinoids', category('%', { cbd: '1.5' }))]);
    expect(outcomes[0].overlay).toEqual({
      kind: 'conflict',
      conflicts: [{ compound: 'cannabidiol', ours: '1.5', theirs: '1.2', unit: '%' }],
    });
    expect(categories.cannabinoids.compounds).toEqual([{ name: 'cannabidiol', value: '12' }]);
  });

  it('is a conflict between two of our own instruments too', () => {
    const rival = delivery('cannabinoids', category('%', { thca: '19' }), { id: 10, resultId: 2 });
    expect(merged({}, [POTENCY, rival]).kinds).toEqual(['changed', 'conflict']);
  });

  it('is overwritten only if it is the value that the person saw', () => {
    const allowed = {
      ...POTENCY,
      mayOverwrite: [{ compound: 'thca', ours: '20.5', theirs: '19', unit: '%' }],
    };
    expect(merged({ cannabinoids: category('%', { thca: 19 }) }, [allowed]).kinds).toEqual(['changed']);
    expect(merged({ cannabinoids: category('%', { thca: 18 }) }, [allowed]).kinds).toEqual(['conflict']);
  });

  it('loses the limits of the version that it replaces', () => {
    const versions = [
      earlier('metals', category('ppb', { lead: { value: '0', loq: '5' } })),
      delivery('metals', category('ppb', { lead: '8' })),
    ];
    const base = { metals: category('ppb', { lead: { value: 0, loq: 5 } }) };
    expect(merged(base, versions).categories.metals.compounds).toEqual([{ name: 'lead', value: '8' }]);
  });

  it('is written again where only the rounding changed', () => {
    const versions = [
      earlier('metals', category('ppb', { lead: '8' }, { digits: 0 })),
      delivery('metals', category('ppb', { lead: '8' }, { digits: 2 })),
    ];
    expect(
      merged({ metals: category('ppb', { lead: 8 }, { digits: 0 }) }, versions).categories.metals.info_fields
        .digits,
    ).toBe(2);
  });
});

describe('a retraction', () => {
  const versions = [
    earlier('metals', category('ppb', { lead: '505', arsenic: '12' })),
    delivery('metals', { info_fields: {}, compounds: [] }),
  ];

  it('removes the category that was ours alone', () => {
    expect(merged({ metals: category('ppb', { lead: 505, arsenic: 12 }) }, versions).categories).toEqual({});
  });

  it('leaves what someone changed or added', () => {
    const { metals } = merged(
      { metals: category('ppb', { lead: 505, arsenic: 13, mercury: 1 }) },
      versions,
    ).categories;
    expect(metals.compounds.map(({ name }) => name)).toEqual(['arsenic', 'mercury']);
  });

  it('leaves a value that another of our results also holds', () => {
    const neighbour = delivery('metals', category('ppb', { lead: '505' }), {
      id: 10,
      resultId: 2,
      state: 'delivered',
    });
    expect(merged({ metals: category('ppb', { lead: 505 }) }, [...versions, neighbour]).kinds).toEqual([
      'present',
      'present',
    ]);
  });

  it('does not remove the same value if someone measures it days later', () => {
    const done = [versions[0], { ...versions[1], state: 'delivered', deliveredAt: '2026-11-20T00:00:00Z' }];
    expect(merged({ metals: category('ppb', { lead: 505 }) }, done).kinds).toEqual(['present']);
  });
});

it('never changes the amount of a compound that is not ours, under either rule', () => {
  const PPB_IN = { ppb: 1, ppm: 1e3, 'mg/g': 1e6 };
  const unit = fc.constantFrom('ppb', 'ppm', 'mg/g');
  const ppb = fc.integer({ min: 0, max: 999_999 });
  fc.assert(
    fc.property(
      fc.constantFrom('report', 'fixed'),
      unit,
      unit,
      unit,
      ppb,
      ppb,
      (rule, entered, reported, ours, mercury, lead) => {
        const returned = mercury / PPB_IN[rule === 'fixed' ? 'ppb' : reported];
        const base = { metals: category(reported, { mercury: returned }, { input_units: entered }) };
        const { metals } = merged(
          base,
          [delivery('metals', category(ours, { lead: (lead / PPB_IN[ours]).toFixed(6) }))],
          rule,
        ).categories;

        const inPpb = metals.compounds.map(
          ({ value }) => Number(value) * PPB_IN[metals.info_fields.input_units],
        );
        expect(inPpb).toEqual([expect.closeTo(mercury, 6), expect.closeTo(lead, 6)]);
        expect(metals.info_fields.report_units).toBe(reported);
      },
    ),
    { seed: 2, numRuns: 300 },
  );
});

it('keeps every category, compound and field that is not ours, whatever we add, change or retract', () => {
  const OURS = ['lead', 'arsenic', 'cadmium'];
  const amount = fc.integer({ min: 0, max: 9_999_999 }).map((count) => (count / 1000).toString());
  const extras = fc.dictionary(
    fc.constantFrom('notes', 'metrc_or_status', 'spike', 'not_in_the_spec'),
    fc.oneof(fc.string(), fc.nat()),
  );
  const entry = fc.tuple(amount, amount, extras).map(([value, limit, more]) => ({ ...more, value, limit }));
  const theirs = (unit, names) =>
    fc
      .tuple(fc.dictionary(fc.constantFrom(...names), entry, { minKeys: 1 }), extras)
      .map(([entries, info]) => category(unit, entries, info));
  const foreign = fc.record(
    {
      metals: theirs('ppb', ['mercury', 'nickel']),
      pesticides: theirs('ppm', ['abamectin', 'lead']),
      radiation: theirs('bq/kg', ['caesium', 'lead']),
    },
    { requiredKeys: [] },
  );
  const version = fc
    .dictionary(fc.constantFrom(...OURS), amount)
    .map((values) => category('ppb', values, { digits: 1 }));

  fc.assert(
    fc.property(
      fc.constantFrom('report', 'fixed'),
      foreign,
      version,
      version,
      (rule, others, before, after) => {
        const { metals: shared = category('ppb', {}), ...rest } = others;
        const base = {
          ...rest,
          metals: { ...shared, compounds: [...before.compounds, ...shared.compounds] },
        };
        const outcome = merged(base, [earlier('metals', before), delivery('metals', after)], rule);
        const { metals = category('ppb', {}), ...untouched } = outcome.categories;

        expect(untouched).toEqual(rest);
        expect(metals.compounds.filter(({ name }) => !OURS.includes(name))).toEqual(shared.compounds);
        expect(metals.info_fields).toMatchObject(shared.info_fields);
        expect(new Set(metals.compounds.filter(({ name }) => OURS.includes(name)))).toEqual(
          new Set(after.compounds),
        );
      },
    ),
    { seed: 3, numRuns: 300 },
  );
});
