import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parseExport } from '../../main/formats/index.ts';
import { parsePrepSheet } from '../../main/formats/prep-sheet/prep-sheet.ts';
import { readRowSchema, TEMPLATE_HEADINGS } from '../../shared/prep-sheets.ts';
import { FIXTURES, lines, workbook } from '../formats/support.ts';

function sheetOf(content, options) {
  const outcome = parsePrepSheet(Buffer.from(content), options);
  if (outcome.status === 'refused') throw new Error(`Refused: ${outcome.reason}`);
  return { ...outcome.sheet, rows: readRowSchema.array().parse(outcome.sheet.rows) };
}
const rowsOf = (content, options) => sheetOf(content, options).rows;
const prepOf = (content, options) => rowsOf(content, options).map(({ name, prep }) => [name, prep]);

function refusalOf(content, options) {
  const outcome = parsePrepSheet(Buffer.from(content), options);
  if (outcome.status !== 'refused') throw new Error(`Read: ${JSON.stringify(outcome.sheet.rows)}`);
  return outcome.reason;
}

describe('a prep sheet', () => {
  test('has every column of the template read, and is no export', () => {
    const file = lines(
      TEMPLATE_HEADINGS.join(),
      'G-1,Potency,RP,1.0432,25,10,,4.45,1.31,2,10,Melted',
      'G-2,Metals,,,,,103.7,,,,,',
    );
    expect(rowsOf(file)).toEqual([
      {
        name: 'G-1',
        at: 'A2',
        categories: ['cannabinoids'],
        preparation: 'RP',
        prep: { mass: '1.0432', volume: '25', dilution: '10' },
        weights: {
          unit_weight: '4.45',
          ml_weight: '1.31',
          units_per_serving: '2',
          servings_per_container: '10',
        },
      },
      {
        name: 'G-2',
        at: 'A3',
        categories: ['metals'],
        preparation: null,
        prep: { overall: '103.7' },
        weights: {},
      },
    ]);
    expect(parseExport(Buffer.from(file)).status).toBe('refused');
  });

  test.each([
    ['milligrams in the heading', ['Lab ID,Sample Wt. [mg],Final Vol (L)', 'F-1,201.3,0.04']],
    ['units in the cells', ['Sample,Weight,Volume', 'F-1,201.3 mg,40000 µL']],
    ['kilograms', ['Sample,Mass / kg,Extraction volume mL', 'F-1,0.0002013,40']],
    ['a row of units', ['Sample,Mass,Volume', ',(mg),(mL)', 'F-1,201.3,40']],
    ['columns of units', ['Sample,Mass,Unit,Volume,Unit', 'F-1,201.3,mg,40,mL']],
    ['snake case', ['sample_id,sample_mass_g,volume_ml', 'F-1,0.2013,40.0']],
    [
      'decimal commas under a title',
      ['Extraction log;;', '', 'Sample;Mass (g);Volume (mL)', '', 'F-1;0,2013;40,0'],
    ],
    ['a tare', ['Sample,Tare (g),Gross (g),Net weight (g),Volume (mL)', 'F-1,13.1000,13.3013,0.2013,40']],
    [
      'the bench’s own columns',
      [
        '#,Vial,Date,Sample ID,Sample Name,Mass (g),Volume (mL),Sonication (min),By',
        '1,14,14.12.26,F-1,Kush,0.2013,40,15,AA',
      ],
    ],
    [
      'spare rows and a footer',
      ['Sample,Mass (g),Volume (mL)', 'F-1,0.2013,40', 'F-2,,', ',,40', 'Mean,0.2013,', 'Checked by:,AA,'],
    ],
  ])('reads %s', (_, rows) => {
    const read = rowsOf(lines(...rows));
    expect(read).toMatchObject([{ name: 'F-1', prep: { mass: '0.2013', volume: '40' } }]);
    expect(read[0].problem).toBeUndefined();
  });

  test('takes the name where it is the ID with a suffix', () => {
    const file = lines(
      'Sample ID,Sample Name,Dilution',
      'F-1,F-1_20x,20x',
      'F-2,Kush,1 in 50',
      ',Blank,neat',
    );
    expect(prepOf(file)).toEqual([
      ['F-1_20x', { dilution: '20' }],
      ['F-2', { dilution: '50' }],
      ['Blank', { dilution: '1' }],
    ]);
  });

  test('takes formulas at their stored values, and each tab for the test that it names', () => {
    const net = { t: 'n', v: 13.3013 - 13.1, f: 'D3-C3', z: '0.00' };
    const file = workbook({
      'Potency prep': [
        ['Batch 12'],
        ['Sample', 'Mass (g)'],
        ['F-1', net],
        ['F-2', { t: 'e', v: 0x07, w: '#DIV/0!' }],
      ],
      Sheet2: [
        ['Test:', 'Pest/Myco'],
        ['Sample', 'Mass (mg)'],
        ['F-1', 498],
      ],
      Sheet3: [
        ['Solvent:', 'methanol'],
        ['Sample', 'Mass (g)'],
        ['F-1', 0.31],
      ],
      Notes: [['Balance 2 was calibrated']],
    });
    const [first, broken, ...others] = rowsOf(file);
    expect(first).toMatchObject({ at: 'Potency prep!A3', categories: ['cannabinoids'] });
    expect(first.prep.mass).toBe('0.2013');
    expect(broken.problem).toContain('"#DIV/0!" in cell Potency prep!B4');
    expect(others).toMatchObject([
      { categories: ['mycotoxins', 'pesticides'], prep: { mass: '0.498' } },
      { categories: null, prep: { mass: '0.31' } },
    ]);
  });

  test.each([
    ['Sample,Mass', 'F-1,0.2013', 'has no unit'],
    ['Sample,Mass (g)', 'F-1,201.3 mg', 'both in g and in mg'],
    ['Sample,Mass (oz)', 'F-1,0.2', 'not a number above zero'],
    ['Sample,Mass (g)', 'F-1,0.2O13', '"0.2O13" in cell B2'],
    ['Sample,Mass (g)', 'F-1,0', 'not a number above zero'],
    ['Sample,Mass (g)', 'F-1,-0.2', 'not a number above zero'],
    ['Sample,Mass (g)', 'F-1,<0.2', 'not a number above zero'],
    ['Sample,Mass (g)', 'F-1,1e300', 'not a number above zero'],
    ['Sample,Mass (g)', 'F-1,0,2013', 'more cells'],
    ['Sample,Mass (g)', ',0.2013', 'names no sample'],
    ['Sample;Mass (g)', 'F-1;1,004', 'decimal mark'],
    ['Sample,Unit weight', 'F-1,4.45', 'has no unit'],
    ['Sample,Dilution', 'F-1,1:20', 'such as 20'],
    ['Sample,Dilution', 'F-1,0.05', 'under 1'],
    ['Sample,Test,Mass (g)', 'F-1,HPLC,0.2', 'is not known'],
    ['Sample,Mass (g),Volume (mL),Dilution factor', 'F-1,0.4821,50,103.71', 'would apply twice'],
    ['Sample,Mass (g),Volume (mL),Dilution,Overall factor', 'F-1,0.2,40,20,200', 'which is 4000'],
    ['Sample,Mass (g),Sample dilution', 'F-1,0.1312,381.0975', 'would apply twice'],
    ['Sample,Volume (µL)', 'F-1,5', "an injection's"],
    ['Sample,Dilution,Prep factor', 'F-1,20,200', 'may or may not include'],
  ])('keeps a row under "%s" with %s, and gives it a problem and no figure', (headings, row, problem) => {
    const [read, ...others] = rowsOf(lines(headings, row));
    expect(read.problem).toContain(problem);
    expect([read.prep, read.weights, others]).toEqual([{}, {}, []]);
  });

  test('settles 1,004 by its other figures, or by the setting', () => {
    expect(rowsOf(lines('Sample;Mass (g)', 'F-1;1,004', 'F-2;0,998'))[0].prep).toEqual({ mass: '1.004' });
    expect(rowsOf(lines('Sample;Mass (mg)', 'F-1;1,004'), { decimalMark: 'point' })[0].prep).toEqual({
      mass: '1.004',
    });
  });

  test('applies each factor once where a row also shows their product', () => {
    const file = lines(
      'Sample,Mass (g),Volume (mL),Dilution,Overall factor',
      'F-1,0.2013,40,20,3974',
      'F-2,0.2,,,200',
    );
    expect(prepOf(file)).toEqual([
      ['F-1', { mass: '0.2013', volume: '40', dilution: '20' }],
      ['F-2', { overall: '200' }],
    ]);
  });

  test('doubts a round dilution in a column of volume ÷ mass, but not one made up by pipette', () => {
    const log = rowsOf(lines('Sample,Mass (g),Dilution', 'F-1,0.4821,103.71', 'F-2,0.5,100'));
    expect(log[1].problem).toContain('would apply twice');
    expect(prepOf(lines('Sample,Mass (g),Dilution', 'F-1,0.4821,12.5'))).toEqual([
      ['F-1', { mass: '0.4821', dilution: '12.5' }],
    ]);
  });

  test('shares a merged mass between dilutions, but not between samples', () => {
    const rows = [
      ['Sample', 'Mass (g)'],
      ['F-1', 0.21],
      ['F-1_20x', null, 'x'],
      ['F-2', 0.22],
      ['F-3', null, 'x'],
    ];
    const read = rowsOf(workbook({ Prep: rows }, { merges: ['B2:B3', 'B4:B5'] }));
    expect(read.map(({ prep }) => prep.mass)).toEqual(['0.21', '0.21', '0.22', undefined]);
    expect(read[3].problem).toContain('merged');
  });

  test('doubts a mass of 1 unless others weigh about that', () => {
    expect(rowsOf(lines('Sample,Mass (g)', 'F-1,1.0000', 'F-2,0.2013'))[0].problem).toContain('default');
    expect(rowsOf(lines('Sample,Mass (g)', 'F-1,1.0000', 'F-2,1.0130'))[0].prep).toEqual({ mass: '1' });
    expect(rowsOf(lines('Sample,Mass', 'F-1,1 g'))[0].prep).toEqual({ mass: '1' });
  });

  test('says what it did not read, and what it assumed', () => {
    expect(sheetOf(lines('Sample,Mass (g),Volume,Spike (µL)', 'F-1,0.2,40,25')).warnings).toEqual([
      'The column "Spike (µL)" was not read.',
      'The heading "Volume" has no unit, so a bare number under it is taken as mL.',
    ]);
  });
});

describe('what is no prep sheet', () => {
  test.each([
    [['Sample,Mass (g),Analyte,Result', 'F-1,0.2,THCA,21'], 'hold results'],
    [['Sample,Mass (g),THCA', 'F-1,0.2,21.4'], 'hold results'],
    [['Sample,Mass (g),Pb (ppb)', 'F-1,0.2,12'], 'hold results'],
    [['Sample,Mass (g),Pb,Cd', 'F-1,0.2,12,3'], 'hold results'],
    [['Sample,Mass (g),Abamectin', 'F-1,0.2,ND'], 'hold results'],
    [['Sample,Mass (g),Tridecanoic acid (%)', 'F-1,0.2,1.5'], 'hold results'],
    [['Vial,Sample Name,Weight (g),Dilution', '1,F-1,1.0000,1', '2,F-2,1.0000,20'], 'Every mass is 1'],
    [['Sample Name,Position,Dilution', 'F-1,1,1.00'], 'Every factor is 1'],
    [['Sample Name,Inj. Volume,Weight (g)', 'F-1,5,0.21', 'F-2,5,1'], 'sequence'],
    [['Sample,Data File,Dilution', 'F-1,a.d,20'], 'sequence'],
    [['Sample,Mass (g),Dilution,Dilution 2', 'F-1,0.2,10,5'], 'looks like a factor'],
    [['Sample,Mass (g),Total dilution', 'F-1,0.2,100'], 'looks like a factor'],
    [['Sample,Mass (g),Aliquot (µL),Volume (mL)', 'F-1,0.2,50,40'], 'looks like a factor'],
    [['Sample,Extraction volume (mL),Final volume (mL)', 'F-1,40,1.5'], 'could mean the same'],
    [['Sample,Tare (g),Weight (g)', 'F-1,13.1,13.3'], 'beside a tare'],
    [['Sample,Mass (g),Dilution,2nd dilution', 'F-1,0.2,10,5'], 'looks like a factor'],
    [['Sample,Mass (g),208Pb', 'F-1,0.2,4.1'], 'hold results'],
    [['Sample,Mass (g),Methanol (mL)', 'F-1,0.2,20'], "extract's volume"],
    [['Sample,Mass (g),Fold', 'F-1,0.2,20'], 'may be dilutions'],
    [['Sample,Aliquot (µL),Final volume (µL),Dilution', 'F-1,50,1000,20'], 'volume of a dilution'],
    [['Sample,Mass (g),Run 1 (%)', 'F-1,0.2,21.4'], 'hold results'],
    [['Sample,Colour', 'F-1,green'], 'no row of headings'],
  ])('refuses %j, also when a person imports it', (rows, reason) => {
    expect(refusalOf(lines(...rows), { previewed: true })).toContain(reason);
  });

  test('a workbook with a tab of results is read only when a person has looked', () => {
    const file = workbook({
      Prep: [
        ['Sample', 'Mass (g)'],
        ['F-1', 0.2],
      ],
      Calc: [
        ['Sample', 'THCA (%)'],
        ['F-1', 21.4],
      ],
    });
    expect(refusalOf(file)).toContain('results under row 1 of sheet "Calc"');
    expect(prepOf(file, { previewed: true })).toEqual([['F-1', { mass: '0.2' }]]);
  });

  test('a sheet past the limit is refused', () => {
    expect(refusalOf(`Sample,Mass (g)\n${'F-1,0.2\n'.repeat(20_001)}`)).toContain('20,000 rows');
  });

  test('no export among the fixtures passes for one', () => {
    const files = readdirSync(FIXTURES, { recursive: true, withFileTypes: true }).filter((entry) =>
      entry.isFile(),
    );
    const taken = files.filter(
      (file) => parsePrepSheet(readFileSync(join(file.parentPath, file.name))).status === 'prep',
    );
    expect(files.length).toBeGreaterThan(5);
    expect(taken.map(({ name }) => name)).toEqual([]);
  });
});
