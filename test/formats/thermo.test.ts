import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { fixture, lines, read, readingsOf, refusal, summaryOf, workbook } from './support.ts';

const [FIRST, SECOND] = ['2612ABC0007.0012', '2612ABC0007.0020'];

const sheetsOf = (name) => JSON.parse(fixture(`${name}.book.json`)).sheets;
const named = ({ injections }, name) => injections.find(({ sample }) => sample === name);
const kindsOf = ({ injections }) => injections.map(({ kind }) => kind);

describe('Chromeleon', () => {
  const sheets = sheetsOf('thermo-chromeleon-xls/potency');
  const solvents = fixture('thermo-chromeleon-xls/solvents.csv');
  const summary = (unit, ...rows) =>
    lines('No.\tName\tAmount', `\t\t${unit}`, '\t\tUV_VIS_1', '\t\tEthanol', ...rows);

  test('reads each injection once, however many tables show it', () => {
    const parsed = read(workbook(sheets));
    expect(parsed.injections.map(({ sample }) => sample)).toEqual([
      'Blank',
      'Std 50',
      FIRST,
      SECOND,
      'Blank',
    ]);
    expect(named(parsed, FIRST)).toMatchObject({
      acquiredAt: '2026-12-14T16:30:00',
      factors: { dilution: '20', sampleAmount: '0.2013' },
      applied: { dilution: true, mass: true },
      readings: [
        { analyte: 'CBD', value: '0.4127', unit: 'µg/mL' },
        { analyte: 'd9-THC', value: '6.315' },
        { analyte: 'THCA', value: '52.403', response: '15.93' },
      ],
    });
    expect(named(parsed, SECOND).readings[0]).toMatchObject({ state: 'not-detected', value: null });
  });

  test('joins stacked blocks, and takes a peak with no amount for no non-detect', () => {
    const parsed = read(solvents);
    expect(kindsOf(parsed)).toEqual(['standard', 'sample', 'sample', 'qc']);
    expect(named(parsed, SECOND).readings).toMatchObject([
      { analyte: 'Ethanol', state: 'not-detected' },
      { analyte: 'n-Butane', state: 'no-result', uncalibrated: true },
    ]);
  });

  test('reads a thousands comma as a thousand, and asks about one that could be a decimal mark', () => {
    expect(named(read(solvents), FIRST).readings[0]).toMatchObject({ value: '5250.0', unit: 'ppm' });
    const bare = summary('ppm', '1\tS1\t5,250');
    expect(refusal(bare)).toContain('could mean 5250 or 5.250');
    expect(readingsOf(bare, { decimalMark: 'point' })[0].value).toBe('5250');
    expect(readingsOf(bare, { decimalMark: 'comma' })[0].value).toBe('5.250');
  });

  test.each(['µg/mL', 'mg/mL', 'mmol/L'])(
    'takes the unit %s from the file, and never rescales the figure',
    (unit) => {
      expect(readingsOf(summary(unit, '1\tS1\t52.40'))).toMatchObject([
        { analyte: 'Ethanol', value: '52.40', unit },
      ]);
    },
  );

  test.each([
    ['no unit', ['\t\tUV_VIS_1', '\t\tCBD'], null],
    ['no channel', ['\t\tmg/g', '\t\tCBD'], 'mg/g'],
    ['the channel last', ['\t\tmg/g', '\t\tCBD', '\t\tUV_VIS_1'], 'mg/g'],
    ['n.a. for a unit', ['\t\tn.a.', '\t\tUV_VIS_1', '\t\tCBD'], null],
  ])('finds the compound with %s', (_, under, unit) => {
    expect(readingsOf(lines('No.\tName\tAmount', ...under, '1\tS1\t2.5'))).toMatchObject([
      { analyte: 'CBD', value: '2.5', unit },
    ]);
  });

  test('reads tables side by side by their own names, and labels a compound by channel if it has two', () => {
    const text = lines(
      'No.,Name,Amount,,No.,Name,Amount',
      ',,UV_VIS_1,,,,UV_VIS_2',
      ',,CBD,,,,CBD',
      '1,S1,1.5,,2,S2,2.6',
      '2,S2,2.5,,1,S1,1.6',
    );
    expect(summaryOf(read(text))).toEqual([
      ['S1', 'CBD (UV_VIS_1)', 'number', '1.5'],
      ['S1', 'CBD (UV_VIS_2)', 'number', '1.6'],
      ['S2', 'CBD (UV_VIS_1)', 'number', '2.5'],
      ['S2', 'CBD (UV_VIS_2)', 'number', '2.6'],
    ]);
  });

  test('reads tables side by side that share one column of numbers', () => {
    const text = lines(
      'No.,Name,Amount,Name,Amount',
      ',,UV_VIS_1,,UV_VIS_1',
      ',,CBD,,CBG',
      '1,S1,1.5,S1,0.2',
    );
    expect(read(text).injections).toMatchObject([{ readings: [{ value: '1.5' }, { value: '0.2' }] }]);
  });

  test('keeps both amounts where two tables disagree', () => {
    const text = summary('ppm', '1\tS1\t1.5') + summary('ppm', '1\tS1\t1.7');
    expect(read(text).injections.map(({ readings }) => readings[0].value)).toEqual(['1.5', '1.7']);
  });

  test('reads the report of one injection', () => {
    const text = lines(
      'Injection Details',
      `Injection Name:,,${FIRST},,Run Time (min):,9.50`,
      'Injection Type:,,Unknown,,Dilution Factor:,20.0000',
      'Injection Date/Time:,,14/Dec/26 16:30,,Sample Weight:,1.0000',
      'Integration Results',
      'No.,Peak Name,Retention Time,Area,Relative Area,Amount',
      ',,min,mAU*min,%,µg/mL',
      'n.a.,CBD,n.a.,n.a.,n.a.,n.a.',
      '1,,4.1020,0.2110,1.31,n.a.',
      '2,THCA,7.0200,15.9300,98.69,52.4030',
      'Total:,,,16.1410,100.00,',
    );
    const [injection] = read(text).injections;
    expect(injection).toMatchObject({
      sample: FIRST,
      acquiredAt: '2026-12-14T16:30:00',
      factors: { dilution: '20.0000' },
      readings: [{ state: 'not-detected' }, { analyte: 'THCA', value: '52.4030', unit: 'µg/mL' }],
    });
    expect(injection.applied).toEqual({ dilution: true });
  });

  test('an injection that has not been run is no clean sample', () => {
    const timed = lines(
      'No.,Injection Name,Inject Time,Amount',
      ',,,FrontDetector',
      ',,,Ethanol',
      '1,S1,n.a.,n.a.',
      '2,S2,2026-12-14 09:00,12.5',
      '3,S3,2026-12-14 09:20,n.a.',
      '4,S4,,n.a.',
    );
    expect(readingsOf(timed).map(({ state }) => state)).toEqual([
      'no-result',
      'number',
      'not-detected',
      'no-result',
    ]);
    expect(read(timed).warnings).toEqual([]);

    const untimed = read(summary('ppm', '1\tS1\tn.a.', '2\tS2\t12.5', '3\tS3\tn.a.', '4\tBlank\tn.a.'));
    expect(summaryOf(untimed).map(([, , state]) => state)).toEqual([
      'not-detected',
      'number',
      'no-result',
      'not-detected',
    ]);
    expect(untimed.warnings).toEqual([expect.stringMatching(/S3 is clean or has not been run.*Inject Time/)]);
  });

  test.each(['Delta_9_THC', 'Pyrethrin_1'])('%s is a compound, and no channel', (name) => {
    const expected = [['S1', name, 'number', '1.5']];
    const peaks = [
      'Injection Name:,S1',
      'No.,Peak Name,Amount',
      'UV_VIS_1,UV_VIS_1,UV_VIS_1',
      `1,${name},1.5`,
    ];
    expect(summaryOf(read(lines(...peaks)))).toEqual(expected);
    for (const below of [
      ['UV_VIS_1', name],
      [name, 'UV_VIS_1'],
    ]) {
      const text = lines('No.,Name,Amount', ...below.map((word) => `,,${word}`), '1,S1,1.5');
      expect(summaryOf(read(text))).toEqual(expected);
    }
  });

  test("a peak's type is not the injection's, and headings may run on under the names", () => {
    const text = lines(
      'Inj.,Injection Name,Type,Amount,Type',
      'No.,Selected Peak:,,ppm,',
      ',,,UV_VIS_1,UV_VIS_1',
      ',,,CBD,CBD',
      '1,Mid,Check Standard,25.1,BMB',
      '2,S1,Unknown,1.5,BM',
    );
    expect(read(text).injections).toMatchObject([
      { sample: 'Mid', kind: 'qc' },
      { sample: 'S1', kind: 'sample', readings: [{ analyte: 'CBD', value: '1.5', unit: 'ppm' }] },
    ]);
    expect(kindsOf(read(text.replace('Type', 'Position')))).toEqual(['sample', 'sample']);
  });

  test('refuses areas, relative amounts, and amounts that were never calibrated', () => {
    expect(refusal(solvents.replaceAll(',Amount', ',Rel.Amount'))).toMatch(/no "Amount".*export/);
    const uncalibrated = lines('No.,Name,Area,Amount', ',,UV_VIS_1,UV_VIS_1', ',,CBD,CBD', '1,S1,4.2,n.a.');
    expect(refusal(uncalibrated)).toMatch(/no calibrated amounts.*export/);
  });
});

describe('Xcalibur', () => {
  const sheets = sheetsOf('thermo-xcalibur-xls/pesticides');

  test('gathers the sheets into injections, named by file', () => {
    const parsed = read(workbook(sheets));
    expect(parsed.warnings).toEqual([]);
    expect(kindsOf(parsed)).toEqual(['standard', 'qc', 'blank', 'sample', 'sample']);
    expect(named(parsed, FIRST)).toMatchObject({
      acquiredAt: '2026-12-14T11:15:00',
      applied: { dilution: true },
      readings: [
        { analyte: 'Piperonyl butoxide', state: 'over-range', value: '1840.5', unit: 'ng/mL' },
        { analyte: 'Myclobutanil', state: 'not-detected' },
        { analyte: 'Atrazine-d5', state: 'no-result', internalStandard: true, response: '765431' },
      ],
    });
    expect(named(parsed, FIRST).factors).toEqual({ dilution: '10' });
    expect(named(parsed, SECOND).readings).toMatchObject([
      { state: 'number', value: '-0.63', belowRange: true },
      { state: 'no-result', uncalibrated: true },
      {},
    ]);
    expect(named(parsed, 'Cal_50').readings).toMatchObject([
      { state: 'number', value: '49.62', nominal: '50' },
      { rejected: true },
      {},
    ]);
  });

  test('reads the short report by the words above its two "Amount" columns', () => {
    const sheet = (name, upper, ...cells) => [
      ['Component Name'],
      [name],
      [null, null, null, null, ...upper],
      ['Filename', 'Area', 'ISTD Area', 'Area', 'Amount', 'Amount'],
      ['QC_25', ...cells],
    ];
    const book = (upper) =>
      workbook({
        One: sheet('Bifenazate', upper, 2001, 8004, 0.25, 25, 24.4),
        Two: sheet('Atrazine-d5', upper, 8004, 'NA', 'NA', 1, 'NA'),
      });
    expect(readingsOf(book(['Specified', 'Calculated']))).toMatchObject([
      { value: '24.4', nominal: '25', response: '2001' },
      { internalStandard: true },
    ]);
    expect(refusal(book([]))).toContain('no "Calc Amt" column');
  });

  test('refuses areas alone', () => {
    const rows = sheets.Myclobutanil.map((row) =>
      row.map((cell, column) => (column === 5 && cell > 0 ? 'NA' : cell)),
    );
    expect(refusal(workbook({ Myclobutanil: rows }))).toMatch(/no calibrated amounts.*export/);
  });
});

describe('TraceFinder', () => {
  const grid = fixture('thermo-tracefinder/pesticides.csv');
  const sheets = sheetsOf('thermo-tracefinder/mycotoxins');

  test.each(['FAUX,FAUX', 'VRAI,VRAI', 'WAHR,WAHR'])(
    'rejects a reading whose Active and Excluded are %s',
    (ticks) => {
      const text = lines('Compound,Filename,Sample Amt,Active,Excluded', `Bifenazate,run_1,2.5,${ticks}`);
      expect(readingsOf(text)).toMatchObject([{ value: '2.5', rejected: true }]);
    },
  );

  test('reads "Sample Amt" as the result, and states the factor in it', () => {
    const parsed = read(grid);
    expect(kindsOf(parsed)).toEqual(['standard', 'qc', 'sample', 'sample']);
    expect(named(parsed, FIRST)).toMatchObject({
      dataFile: 'run_003',
      readings: [
        { analyte: 'Bifenazate', value: '83.6000', unit: 'ng/mL', flags: 'Ion ratio failure' },
        { state: 'no-result', uncalibrated: true },
        { internalStandard: true, response: '765431' },
      ],
    });
    expect(named(parsed, FIRST).factors).toEqual({ multiplier: '20' });
    expect(named(parsed, SECOND).readings).toMatchObject([
      { state: 'not-detected' },
      { state: 'over-range' },
      {},
    ]);
    expect(named(parsed, 'Cal_50').readings[0]).toMatchObject({ nominal: '50.0000', rejected: true });
  });

  test('falls back on "Calculated Amt", which has no factors and not the final unit', () => {
    expect(named(read(grid.replace('Sample Amt', 'Other')), FIRST)).toMatchObject({
      applied: { dilution: false },
      readings: [{ value: '4.1800', unit: null }, {}, {}],
    });
  });

  test('reads a batch with nothing found, and refuses one with nothing calculated', () => {
    const header = 'Compound,Filename,Area,Calculated Amt';
    expect(readingsOf(lines(header, 'Bifenazate,S1,N/F,N/F'))).toMatchObject([{ state: 'not-detected' }]);
    expect(refusal(lines(header, 'Bifenazate,S1,N/F,N/F', 'Bifenazate,S2,4120,N/A'))).toContain('export');
  });

  test('picks the table of amounts by its caption, and takes times and areas from the others', () => {
    const parsed = read(workbook(sheets));
    expect(named(parsed, FIRST)).toMatchObject({
      acquiredAt: '2026-12-14T09:45:00',
      readings: [
        { value: '4.27', at: 'Sheet3!B8', response: '18230' },
        { state: 'number', value: '0' },
        { analyte: '13C17-AFB1', internalStandard: true, value: null, response: '88107' },
      ],
    });
    expect(named(parsed, SECOND).readings).toMatchObject([
      { state: 'not-detected' },
      { uncalibrated: true },
      {},
    ]);
  });

  test('takes a zero that may stand for N/A as a non-detect only if there is no peak', () => {
    const { Sheet1, Sheet2 } = sheets;
    const withAreas = read(workbook({ Sheet1, Sheet2 }));
    expect(named(withAreas, SECOND).readings).toMatchObject([
      { state: 'not-detected' },
      { uncalibrated: true },
      {},
    ]);
    const alone = read(workbook({ Sheet2 }));
    expect(named(alone, SECOND).readings).toMatchObject([{ uncalibrated: true }, { uncalibrated: true }]);
    expect(alone.warnings).toEqual([expect.stringContaining('Sample Amount - N/F')]);
  });

  test('passes over a note under the table', () => {
    expect(read(workbook({ Sheet3: [...sheets.Sheet3, ['Checked']] })).injections).toHaveLength(3);
  });

  test('refuses areas alone, and a table that has lost its caption', () => {
    expect(refusal(workbook({ Sheet1: sheets.Sheet1 }))).toMatch(/"Sample Amount".*export/i);
    expect(refusal(workbook({ Sheet3: sheets.Sheet3.toSpliced(4, 1) }))).toContain('"Sample Amount"');
  });
});

describe('Qtegra', () => {
  const prep = fixture('thermo-qtegra/prep.csv');

  test('keeps types, factors, nominal values, and the recovery and counts of internal standards', () => {
    const parsed = read(prep);
    expect(kindsOf(parsed)).toEqual(['standard', 'qc', 'sample']);
    expect(parsed.injections.map(({ readings }) => readings[0].nominal)).toEqual(['2', '1', undefined]);
    expect(named(parsed, FIRST)).toMatchObject({
      factors: { mass: '0.5024', volume: '50', dilution: '2' },
      readings: [
        { value: '21.0452' },
        { internalStandard: true, value: '91.65', unit: '%', response: '440102.9' },
      ],
    });
  });

  test('never takes a regulated metal in percent for an internal standard', () => {
    const [cadmium, indium] = readingsOf(prep.replaceAll('Y (ppb)', 'Y (%)'));
    expect([cadmium.internalStandard, indium.internalStandard]).toEqual([undefined, true]);
  });

  const lists = sheetsOf('thermo-qtegra-table/sample-list');

  test('reads the averages of a sample list once, from the sheet that includes the dilution', () => {
    const parsed = read(workbook(lists));
    expect(parsed.injections.map(({ sample }) => sample)).toEqual(['Wash', FIRST, 'Wash']);
    expect(named(parsed, FIRST)).toMatchObject({
      factors: { dilution: '5' },
      applied: { dilution: true },
      readings: [
        { value: '3.75', unit: 'µg/l' },
        { value: '93.2', internalStandard: true },
        { value: '12.5' },
      ],
    });
  });

  test('does not say whether a sample list with no such name includes the dilution', () => {
    const injection = named(read(Papa.unparse(lists['Raw Data'])), FIRST);
    expect([injection.readings[0].value, injection.applied]).toEqual(['0.75', {}]);
  });

  test('refuses a sample list of intensities', () => {
    const text = Papa.unparse(lists['Raw Data']).replaceAll('Concentration', 'Intensity');
    expect(refusal(text)).toMatch(/no "Concentration average" rows.*export/i);
  });

  const grid = fixture('thermo-qtegra-table/grid.csv');

  test("reads a grid's solutions, and not their replicates or statistics", () => {
    const parsed = read(grid);
    expect(kindsOf(parsed)).toEqual(['blank', 'standard', 'blank', 'qc', 'sample']);
    expect(parsed.injections.map(({ readings }) => readings[2])).toMatchObject([
      { analyte: '208Pb (KED)', value: '0.0000', unit: 'µg/l' },
      { value: '4.9610', nominal: '5.0000' },
      { value: '0.0013' },
      { value: '10.2400', raw: '10.2400 (102.4%)' },
      { value: '1204.5180' },
    ]);
    expect(named(parsed, FIRST).readings[1]).toMatchObject({
      internalStandard: true,
      value: '91.5',
      unit: '%',
    });
  });

  test('refuses a grid of counts', () => {
    expect(refusal(grid.replaceAll('µg/l', 'cps'))).toMatch(/export the Concentrations view/i);
  });
});

describe('iTEVA', () => {
  const { Sheet1: rows } = sheetsOf('thermo-iteva/metals');

  test.each([
    ['a workbook', workbook({ Sheet1: rows })],
    ['text', Papa.unparse(rows)],
    ['text without its title', Papa.unparse(rows.slice(4))],
  ])('reads numbers, flags and counts from %s', (_, content) => {
    const parsed = read(content);
    expect(named(parsed, FIRST)).toMatchObject({
      acquiredAt: '2026-12-14T09:20:05',
      readings: [
        { analyte: 'As1890', value: '0.0137', unit: null },
        { value: '212' },
        { value: '1.718' },
        { internalStandard: true, value: null, response: '28655' },
        { internalStandard: true, value: null },
      ],
    });
    expect(named(parsed, 'QC low').readings[2]).toMatchObject({
      state: 'number',
      value: '-0.0043',
      flags: 'F',
    });
    expect(named(parsed, SECOND).readings.slice(1, 3)).toMatchObject([
      { state: 'over-range', value: null },
      { state: 'no-result', uncalibrated: true, flags: 'k' },
    ]);
  });

  test("never gives a calibration's intensities as concentrations", () => {
    const { injections } = read(workbook({ Sheet1: rows }));
    expect(injections.map(({ readings }) => readings[1].uncalibrated ?? false)).toEqual([
      ...[true, true, true],
      ...[false, false, false],
    ]);
  });

  test('names a column that is no line', () => {
    const { warnings } = read(Papa.unparse(rows).replace('Y_3242-2', 'Remarks'));
    expect(warnings).toEqual([expect.stringContaining('"Remarks"')]);
  });

  test('refuses rows with no time, where the name cannot be found', () => {
    expect(refusal(Papa.unparse(rows.map((row, index) => (index > 3 ? row.slice(1) : row))))).toContain(
      'a time and a name',
    );
  });
});
