import { describe, expect, test } from 'vitest';
import { parseExport } from '../../main/formats/index.ts';
import { fixture, lines, read, readingsOf, refusal } from './support.ts';

const ID = '2612ABC0007.0012';

describe('Analyst', () => {
  const text = fixture('sciex-analyst-txt/pesticides.txt');
  const withAmount = (amount) => read(text.replace('122.6', amount)).injections[2].readings[0];

  test('a record that is not used stays rejected where a spreadsheet has saved its 0 as 0.0', () => {
    const [, standard] = read(text.replace(/(?<=\t)([01])(?=\t)/g, '$1.0')).injections;
    expect(standard.readings.map(({ rejected }) => rejected)).toEqual([
      undefined,
      undefined,
      true,
      undefined,
    ]);
  });

  test('reads the calculated concentration, and lists the internal standard', () => {
    const [wash, standard, sample] = read(text).injections;
    expect(wash).toMatchObject({ kind: 'blank', readings: Array(4).fill({ state: 'no-result' }) });
    expect(standard.readings).toMatchObject([{ value: '24.9', nominal: '25.0' }, {}, { rejected: true }, {}]);
    expect(sample).toMatchObject({
      sample: ID,
      acquiredAt: '2026-12-14T13:27:02',
      applied: { dilution: true },
      readings: [
        { analyte: 'Carbaryl 1', state: 'number', value: '122.6', unit: 'ppb', response: '4922' },
        { analyte: 'Carbaryl 2', state: 'below-limit', value: null, raw: '< 0' },
        { analyte: 'Spiromesifen 1', state: 'not-detected' },
        { analyte: 'Carbaryl d7', internalStandard: true, response: '19730' },
      ],
    });
    expect(sample.factors).toEqual({ dilution: '20.0' });
    expect(sample.readings.some(({ rejected }) => rejected)).toBe(false);
  });

  test.each([
    ['150.', '150'],
    ['8.33e-001', '0.833'],
    ['1.20e+003', '1200'],
  ])('%s is %s', (amount, value) => {
    expect(withAmount(amount)).toMatchObject({ state: 'number', value });
  });

  test.each(['N/A', 'No Intercept', '#DIV/0!', 'degenerate', 'two roots', '<2 points'])(
    'a peak whose amount is %s is uncalibrated',
    (raw) => {
      expect(withAmount(raw)).toMatchObject({ state: 'no-result', value: null, raw, uncalibrated: true });
    },
  );

  test('without an analyte column, only the calibration of one analyte can name it', () => {
    const table = lines(
      'Sample Name\tAnalyte Peak Area (counts)\tCalculated Concentration (ppb)',
      'S1\t410\t2.5',
    );
    const calibration = text.slice(0, text.indexOf('Sample Name'));
    expect(read(calibration + table).injections).toEqual([
      expect.objectContaining({
        applied: {},
        readings: [expect.objectContaining({ analyte: 'Carbaryl 1', value: '2.5' })],
      }),
    ]);
    for (const above of ['', `${calibration}Peak Name: Carbaryl 2\n`]) {
      expect(refusal(above + table)).toContain('no "Analyte Peak Name" column');
    }
  });

  test('several rows of one injection are not all given to that analyte', () => {
    expect(refusal(text.replace('Analyte Peak Name', 'Note'))).toContain('no "Analyte Peak Name" column');
  });

  test('never takes the nominal or the diode array for the amount', () => {
    expect(refusal(text.replace('Calculated Concentration (ppb)', 'Accuracy (%)'))).toContain(
      'no "Calculated Concentration" column',
    );
  });

  test('waits when the last sample lacks an analyte', () => {
    expect(parseExport(Buffer.from(text)).unfinished).toBeUndefined();
    expect(parseExport(Buffer.from(text.slice(0, text.lastIndexOf(ID)))).unfinished).toBe(true);
  });
});

describe('MultiQuant and SCIEX OS', () => {
  const text = fixture('sciex-multiquant-txt/pesticides.txt');
  const table = (...rows) => lines('Sample Name\tComponent Name\tArea\tCalculated Concentration', ...rows);

  test('tells no peak, no solution and a negative amount apart', () => {
    const standard = { analyte: 'Boscalid-d4', internalStandard: true };
    expect(read(text).injections).toMatchObject([
      { kind: 'qc', readings: [{ value: '25.5531', nominal: '25.00' }, { rejected: true }, standard] },
      {
        sampleId: ID,
        acquiredAt: '2026-12-14T09:49:33',
        factors: { dilution: '10.00' },
        readings: [{ value: '78.9764', unit: 'ng/mL' }, { state: 'not-detected', raw: 'N/A' }, standard],
      },
      { readings: [{ state: 'no-result', uncalibrated: true }, { state: 'below-limit' }, standard] },
    ]);
  });

  test('two injections of one name stay two', () => {
    const { injections } = read(
      table('S1\tA\t10\t1.5', 'S1\tA\t20\t3.5', 'S1\tB\t30\t4.5', 'S1\tB\t40\t6.5'),
    );
    expect(injections.map(({ readings }) => readings.map(({ value }) => value))).toEqual([
      ['1.5', '4.5'],
      ['3.5', '6.5'],
    ]);
  });

  test('without an area, N/A is no non-detect', () => {
    const narrow = lines('Sample Name\tComponent Name\tCalculated Concentration', 'S1\tA\t1.5', 'S1\tB\tN/A');
    expect(readingsOf(narrow).map(({ state }) => state)).toEqual(['number', 'no-result']);
  });

  test('refuses areas alone', () => {
    expect(refusal(table('S1\tA\t410.2\tN/A'))).toMatch(/no calibrated amounts.*export/);
    expect(refusal(lines('Sample Name\tComponent Name\tArea', 'S1\tA\t410.2'))).toContain(
      'no "Calculated Concentration" column. Export',
    );
  });
});
