import fc from 'fast-check';
import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { utils, write } from 'xlsx';
import { exportTable } from '../../main/limits/export-table.ts';
import { COMPOUNDS } from '../../main/local-lims/reference/compounds.ts';
import { settleRows } from '../../shared/limit-import.ts';
import { limitTableSchema, limitUnitsOf } from '../../shared/limits.ts';
import { CATEGORY_NAMES } from '../../shared/lims/categories.ts';
import { NO_CHOICES, preview, rowsOf, table } from './support.ts';

const METALS = { category: 'metals' };
const LONG = 'Analyte,Limit,Unit';
const classesOf = ({ tables }) => tables.map(({ head }) => head.productClass);
const asked = ({ questions }) => questions.map(({ about }) => about);

function workbook(sheets, merges = []) {
  const book = utils.book_new();
  for (const [name, rows] of Object.entries(sheets)) {
    const sheet = utils.aoa_to_sheet(rows);
    sheet['!merges'] = merges.map(utils.decode_range);
    utils.book_append_sheet(book, sheet, name);
  }
  return write(book, { type: 'buffer' });
}

describe('the layout', () => {
  it('sorts rows into tables by category, class and dates', () => {
    const read = preview([
      'Test,Product type,Effective date,Until (last day),Fails if,Compound,CAS,Action level,Units',
      'Heavy metals,Inhalable,2026-01-01,3/31/2027,>=,Pb,7439-92-1,0.50,µg/g',
      'Heavy metals,inhalable,2026-01-01,3/31/2027,>=,Cadmium,7440-43-9,200,ng/g',
      'Heavy metals,Inhalable,4/1/2027,,,Pb,7439-92-1,0.25,mg/kg',
      'Pesticides,All,,,,Aldicarb,116-06-3,ND,',
      'Pesticides,All,,,,Bifenazate,149877-41-8,.1,ppm',
      'Potency,Hemp,,,,Total THC,,0.3,%',
    ]);
    expect(read.tables.map(({ head }) => head)).toMatchObject([
      {
        category: 'metals',
        productClass: 'Inhalable',
        from: '2026-01-01',
        until: '2027-03-31',
        comparator: 'at-or-above',
      },
      {
        name: 'Metals, Inhalable, from 2027-04-01',
        from: '2027-04-01',
        until: undefined,
        comparator: 'above',
      },
      { category: 'pesticides', productClass: undefined },
      { category: 'cannabinoids', productClass: 'Hemp' },
    ]);
    expect(rowsOf(read)).toEqual([
      ['lead 0.50 ppm', 'cadmium 200 ppb'],
      ['lead 0.25 ppm'],
      ['aldicarb any-detection ppm', 'bifenazate 0.1 ppm'],
      ['total_thc 0.3 %'],
    ]);
    expect(read.columns.filter(({ use }) => use === 'unread')).toEqual([{ heading: 'CAS', use: 'unread' }]);
  });

  it('reads a column for each class, and accounts for every other row', () => {
    const read = preview([
      'State limits,,,,',
      'No.,Heavy metal,LOQ,Inhalable goods action level (µg/g),"Other goods, ppb"',
      '1,Lead*,0.01,0.50,900',
      '2,Arsenic,0.01,0.2*,N/A',
      '3,Mercury,0.01,0.1,',
      ',Nickel,,,',
      '* Not for topicals,,,,',
    ]);
    expect(classesOf(read)).toEqual(['Inhalable goods', 'Other goods']);
    expect(rowsOf(read)).toEqual([
      ['lead 0.50 ppm', 'arsenic 0.2 ppm', 'mercury 0.1 ppm', 'Nickel: Its limit is blank.'],
      ['lead 900 ppb', 'Mercury: Its limit is blank.', 'Nickel: Its limit is blank.'],
    ]);
    expect(read.passedOver).toEqual([
      { place: 'row 1', text: 'State limits' },
      { place: 'row 7', text: '* Not for topicals' },
      { place: 'cell E4', text: 'Arsenic, Other goods, ppb: N/A' },
    ]);
  });

  it('reads a workbook with merged headings, shown zeros, dates and a sheet of notes', () => {
    const shown = (v, z) => ({ t: 'n', v, z });
    const rows = [
      ['Analyte', 'Action level (µg/g)', null, 'From'],
      [null, 'Flower', 'Edibles'],
      ['Lead', shown(0.5, '0.00'), 0.1 + 0.2, shown(46296, 'm/d/yy')],
      ['Mercury', shown(0.125, '0.0'), shown(3, '0.0'), shown(46296, 'm/d/yy')],
    ];
    const read = preview(workbook({ Metals: rows, About: [['Checked by QA']] }, ['A1:A2', 'B1:C1']));
    expect(read.tables.map(({ head }) => head.name)).toEqual([
      'Metals, Flower, from 2026-10-01',
      'Metals, Edibles, from 2026-10-01',
    ]);
    expect(rowsOf(read)).toEqual([
      ['lead 0.50 ppm', 'mercury 0.125 ppm'],
      ['lead 0.3 ppm', 'mercury 3.0 ppm'],
    ]);
    expect(read.passedOver).toEqual([{ place: 'row 1 of sheet "About"', text: 'Checked by QA' }]);
  });

  it('keeps sheets apart, and follows sections and repeated headings', () => {
    const sheet = (limit) => [LONG.split(','), ['Lead', limit, 'ppm']];
    const sheets = preview(workbook({ Smoked: sheet(1), Eaten: sheet(2) }), METALS);
    expect(sheets.tables.map(({ head }) => head.name)).toEqual(['Metals, Smoked', 'Metals, Eaten']);

    const sections = [
      'Metals,,',
      LONG,
      'Lead,1,ppm',
      'Residual solvents,,',
      'Benzene,2,ppm',
      LONG,
      'Toluene,3,ppm',
    ];
    expect(rowsOf(preview(sections))).toEqual([['lead 1 ppm'], ['benzene 2 ppm', 'toluene 3 ppm']]);
  });

  it('does not take a regulatory category for a test, and skips the columns that it is told to', () => {
    const lines = [
      'Solvent,Category,Class,Limit (ppm),Limit (ppb)',
      'Benzene,I,1,2,2000',
      'Toluene,II,2,7,7000',
    ];
    expect(rowsOf(preview(lines))[0][0]).toBe('Benzene: E2 is for the same compound. Leave one out.');
    const read = preview(lines, { skipColumns: ['Class', 'Limit (ppb)'] });
    expect(rowsOf(read)).toEqual([['benzene 2 ppm', 'toluene 7 ppm']]);
  });

  it.each(['utf8', 'utf-16le', 'windows-1252'])('reads semicolons and decimal commas in %s', (encoding) => {
    const bytes = iconv.encode('Element;Limit;Unit\r\nCd;0,20;µg/g\r\nHg;1,250;µg/kg', encoding, {
      addBOM: true,
    });
    expect(rowsOf(preview(bytes, METALS))).toEqual([['cadmium 0.20 ppm', 'mercury 1.250 ppb']]);
  });

  it.each([
    [['Sample,Result', 'A,1'], 'No limits were found'],
    [[LONG], 'No limits were found'],
    [['Analyte,Limit,Limit', 'Lead,1,2'], 'could mean the same thing'],
    [['Analyte,Limit (ppm)', 'Lead,5,000'], 'more cells in row 2'],
    [['Analyte,Limit (ppm),CAS', 'Lead,5,000,', 'Tin,1,'], 'more cells in row 2'],
    [[LONG, 'Lead,"1,ppm', 'Tin,2,ppm'], 'quotation mark'],
    [[`${LONG},From`, 'Lead,1,ppm,soon'], '"soon" in cell D2 is not a date'],
    [[`${LONG},Comparator`, 'Lead,1,ppm,min'], '"min" in cell D2 is not above or at-or-above'],
    [
      [`${LONG},Category`, 'Lead,1,ppm,Metals', 'Tin,1,ppm,Metls'],
      '"Metls" in cell D3 is not a test category',
    ],
    [[LONG, ...Array(5000).fill('Lead,1,ppm')], 'over the limit of 5,000 rows'],
  ])('refuses file %#', (lines, message) => {
    expect(() => preview(lines, METALS)).toThrow(message);
  });
});

describe('a limit', () => {
  it.each([
    ['0.50 ug/g,', 'lead 0.50 ppm'],
    ['1.5E-03,mg/g', 'lead 0.0015 mg/g'],
    ['0.010,mg per package', 'lead 0.010 mg/container'],
    ['Not detected,µg/g', 'lead any-detection ppm'],
    ['<LOD,', 'lead any-detection ppb'],
    ['any detection,', 'lead any-detection ppb'],
    ['<LOQ,ppm', 'neither a number'],
    ['None,ppm', 'neither a number'],
    ['-1,ppm', 'neither a number'],
    ['>4,ppm', 'may be a minimum'],
    ['1-2,ppm', '"-2" is not a unit'],
    ['10^3,ppm', '"^3" is not a unit'],
    ['1,ppt', '"ppt" is not a unit'],
    ['1,µg/mL', '"µg/mL" is not a unit'],
    ['1,CFU/g', 'cfu/g is not a unit of Metals'],
    ['1 ppb,ppm', 'units disagree'],
  ])('written as %s gives %s', (cells, expected) => {
    expect(rowsOf(preview([LONG, `Lead,${cells}`], METALS))[0][0]).toContain(expected);
  });

  it('never takes the chosen unit over one in the heading, known or not', () => {
    const under = (heading) => rowsOf(preview([`Metal,${heading}`, 'Lead,1'], { unit: 'ppm' }))[0][0];
    expect(['Limit in ppb', 'limit_ng/g', 'Limit (ppt)', 'Limit'].map(under)).toEqual([
      'lead 1 ppb',
      'lead 1 ppb',
      'Lead: "ppt" is not a unit that a limit can be in.',
      'lead 1 ppm',
    ]);
  });

  it('takes the comparator from a sign, and leaves it to a person where rows disagree', () => {
    const comparatorOf = (...limits) =>
      preview([LONG, ...limits.map((limit) => `Lead,${limit},ppm`)], METALS).tables[0].head.comparator;
    expect([comparatorOf('<20', 'ND'), comparatorOf('≤ 20', '5'), comparatorOf('<20', '5')]).toEqual([
      'at-or-above',
      'above',
      null,
    ]);
  });

  it.each([
    [[LONG, 'Lead,1,ppm'], {}, 'category', 'metals', 'lead 1 ppm'],
    [['Metal,Limit', 'Lead,1'], {}, 'unit', 'ppb', 'lead 1 ppb'],
    [[LONG, 'Lead,"5,000",ppm'], METALS, 'decimalMark', 'point', 'lead 5000 ppm'],
    [['Metal;Limit;Unit', 'Lead;5.000;ppm'], {}, 'decimalMark', 'comma', 'lead 5000 ppm'],
    [[`${LONG},From`, 'Lead,1,ppm,01/02/2027'], METALS, 'dateOrder', 'day-first', 'lead 1 ppm'],
  ])('is not guessed in %j', (lines, answers, about, answer, expected) => {
    const unanswered = preview(lines, answers);
    expect([asked(unanswered), unanswered.tables]).toEqual([[about], []]);
    expect(rowsOf(preview(lines, { ...answers, [about]: answer }))).toEqual([[expected]]);
  });

  it('waits for a person to map or leave out what is not certain', () => {
    const read = preview(['Cannabinoid,Hemp (%),Other (%)', 'THC,0.3,1', 'Mystery,1,N/A', ',2,N/A']);
    expect(rowsOf(read)[0]).toEqual([
      'THC: Choose its compound, or leave it out.',
      'Mystery: Choose its compound, or leave it out.',
      ': It names no analyte.',
    ]);
    expect(read.tables[0].rows[0].suggestions).toContain('d9_thc');
    const choices = {
      analytes: new Map([['cannabinoids THC', 'total_thc']]),
      leftOut: new Set(['B3', 'B4']),
    };
    expect(rowsOf(read, choices)).toEqual([
      ['total_thc 0.3 %', 'Mystery: left-out', ': left-out'],
      ['total_thc 1 %'],
    ]);
  });
});

describe.each(['csv', 'xlsx'])('a table exported as %s', (format) => {
  async function roundTrip(original) {
    const file = await exportTable(original, format);
    const read = preview(Buffer.from(await file.arrayBuffer()));
    return read.tables.map(({ head, rows }) =>
      limitTableSchema.parse({
        ...head,
        limits: settleRows(head.category, rows, NO_CHOICES).map(({ limit }) => limit),
      }),
    );
  }

  it('comes back with every compound of every category', async () => {
    for (const category of CATEGORY_NAMES) {
      const units = limitUnitsOf(category);
      const limits = COMPOUNDS.filter(
        (compound) => compound.category === category && !compound.synonymFor,
      ).map(({ name }, index) => ({
        analyte: name,
        limit: `${index}.250`,
        unit: units[index % units.length],
      }));
      const original = table({ name: 'Contaminants', category, limits });
      expect(await roundTrip(original)).toEqual([original]);
    }
  });

  it('comes back with every field', async () => {
    const text = fc.constantFrom('=1+1', 'Flower, "cured"; -dry', 'µ & <b>', '2026', 'Pesticides', 'Analyte');
    const optional = (arbitrary) => fc.option(arbitrary, { nil: undefined });
    const fields = fc.record({
      name: text,
      productClass: optional(text),
      source: optional(text),
      note: optional(text),
      from: optional(fc.constant('2026-01-02')),
      until: optional(fc.constant('2027-03-04')),
      sourceDate: optional(fc.constant('2025-05-06')),
      comparator: fc.constantFrom('above', 'at-or-above'),
      rounding: fc.constantFrom('none', 'as-limit'),
      lessUncertainty: fc.boolean(),
    });
    const limits = [
      { analyte: 'total_thc', limit: '0.30', unit: '%' },
      { analyte: 'd8_thc', limit: 'any-detection', unit: 'mg/g' },
    ];
    const comesBack = async (head) => {
      const original = table({ ...head, category: 'cannabinoids', limits });
      expect(await roundTrip(original)).toEqual([original]);
    };
    await fc.assert(fc.asyncProperty(fields, comesBack), { seed: 6, numRuns: 40 });
  });
});
