import { describe, expect, test } from 'vitest';
import { parsePrepSheet } from '../../main/formats/prep-sheet/prep-sheet.ts';
import { fixture, lines, read, readingsOf, refusal, summaryOf, workbook } from './support.ts';

const xcaliburSheets = () => JSON.parse(fixture('thermo-xcalibur-xls/pesticides.book.json')).sheets;

/** The text with the nth of a keyword misspelled, counting from 0. */
function misspelled(text: string, keyword: string, nth: number): string {
  const { index } = [...text.matchAll(new RegExp(keyword, 'g'))][nth];
  return `${text.slice(0, index)}q${text.slice(index + 1)}`;
}

describe('a part of a report whose opening keyword is altered', () => {
  const elan = fixture('perkinelmer-elan-summary/metals.rep');
  const undated = elan.replace(/"Sample Date.*\r?\n/g, '');
  const totalChrom = fixture('perkinelmer-totalchrom-tx0/solvents.tx0').repeat(2);

  test.each([
    ['ELAN, first', elan, 'Sample ID', 0],
    ['ELAN, later', elan, 'Sample ID', 2],
    ['ELAN without dates, first', undated, 'Sample ID', 0],
    ['ELAN without dates, later', undated, 'Sample ID', 2],
    ['TotalChrom, first', totalChrom, 'Software Version', 0],
    ['TotalChrom, later', totalChrom, 'Software Version', 1],
    ['LabSolutions, first', fixture('shimadzu-labsolutions-ascii/solvents.txt'), 'Header', 0],
  ])('refuses the file: %s', (_, text, keyword, nth) => {
    expect(read(text).injections.length).toBeGreaterThan(1);
    expect(refusal(misspelled(text, keyword, nth))).toMatch(
      new RegExp(`row \\d+ has no .${keyword}. of its own`),
    );
  });

  test.each(['Component Name', 'Filename'])('refuses an Xcalibur workbook: %s', (keyword) => {
    const sheets = xcaliburSheets();
    sheets.Myclobutanil.find(([first]) => first === keyword)[0] = 'Altered';
    expect(refusal(workbook(sheets))).toMatch(new RegExp(`sheet "Myclobutanil" ha(s|ve) no "${keyword}"`));
  });
});

describe("a lab's own sheet in a report's workbook", () => {
  test('is passed over in Xcalibur', () => {
    const Summary = [
      ['Filename', 'Calc Amt'],
      ['2612ABC0007.0012', 999],
    ];
    const found = read(workbook({ ...xcaliburSheets(), Summary }));
    expect(summaryOf(found)).toEqual(summaryOf(read(workbook(xcaliburSheets()))));
  });

  test('is passed over in LabSolutions', () => {
    const text = fixture('shimadzu-labsolutions-ascii/solvents.txt');
    const Export = text.split(/\r?\n/).map((line) => line.split('\t'));
    const Summary = [
      ['Data File Name', 'Ethanol'],
      ['s01.gcd', 999],
    ];
    expect(summaryOf(read(workbook({ Export, Summary })))).toEqual(summaryOf(read(text)));
  });
});

describe('one time that is spelled in two ways', () => {
  test.each(['12/14/2026 11:15:00 AM', '14/12/26 11:15', '14-Dec-2026'])(
    'is one injection: %s',
    (spelling) => {
      const sheets = xcaliburSheets();
      const row = sheets.Myclobutanil.find(([file]) => file === '2612ABC0007.0012');
      row[row.findIndex((cell) => cell?.z)] = spelling;
      const found = read(workbook(sheets)).injections.filter(({ sample }) => sample === '2612ABC0007.0012');
      expect(found).toMatchObject([{ acquiredAt: '2026-12-14T11:15:00', readings: { length: 3 } }]);
    },
  );

  test.each([
    ['another time', ['THC,1,2026-12-14 11:15', 'CBD,2,12/14/2026 11:16']],
    ['other seconds', ['THC,1,2026-12-14 11:15:10', 'CBD,2,12/14/2026 11:15:20']],
    ['seconds that are stated as 00', ['THC,1,2026-12-14 11:15:00', 'CBD,2,2026-12-14 11:15:40']],
    ['day and month swapped', ['THC,1,01/02/2026', 'CBD,2,02/01/2026']],
    ['the same analyte', ['THC,1,2026-12-14', 'THC,2,12/14/2026']],
    ['a day that suits two', ['THC,1,2026-12-14 09:10', 'CBD,2,2026-12-14', 'CBN,3,2026-12-14 11:15']],
  ])('is not what %s shows', (_, rows) => {
    const text = lines('Sample,Analyte,Result,Date', ...rows.map((row) => `S1,${row}`));
    expect(read(text).injections).toHaveLength(rows.length);
  });
});

describe('a row that lacks a cell', () => {
  const held = { value: null, problem: expect.stringContaining('fewer cells in row 3') };

  test.each([
    ['the dilution would be the result', 'Result,Dilution', '1.5,20', '20'],
    ['the LOD would be the result', 'Result,LOD,Notes', '1.5,0.1,', '0.1,'],
    ['the dilution would be the result, before a note', 'Result,Dilution,Notes', '1.5,20,ok', '20,rerun'],
    [
      'the dilution would be the result, before a date',
      'Result,Dilution,Date',
      '1.5,20,1/14/26',
      '20,1/14/26',
    ],
    ['the volume would be the mass', 'Result,Mass (g),Volume,Analyst', '1.5,0.2,40,Kim', '2.5,40,Kim'],
  ])('is held where %s', (_, headings, whole, short) => {
    const text = lines(`Sample,Analyte,${headings}`, `S1,THC,${whole}`, `S2,THC,${short}`, `S3,THC,${whole}`);
    expect(readingsOf(text)).toMatchObject([{ value: '1.5' }, held, { value: '1.5' }]);
  });

  test('is read where it only leaves out an empty last cell', () => {
    const text = lines('Sample,Analyte,Result,Unit', 'S1,THC,1.5,ppm', 'S1,CBD,ND', 'S1,CBN,0.5,ppm');
    expect(summaryOf(read(text))[1]).toEqual(['S1', 'CBD', 'not-detected', null]);
  });

  test.each([
    ['a date', 'Result,Dilution,Date', '1.5,20,2026-12-14', '2.5,10', '2.5'],
    ['a note after a name', 'Result,Analyst,Notes', '1.5,Kim,rerun', '2.5,Lee', '2.5'],
    ['a note after an empty name', 'Result,Unit,Analyst,Notes', '1.5,ppm,Kim,ok', '2.5,ppm,', '2.5'],
    ['the limits of a non-detect', 'Result,LOD,LOQ', '1.5,0.1,0.3', 'ND', null],
    ['a unit', 'Result,Unit', '1.5,ppm', '2.5', '2.5'],
  ])('is read where it leaves out %s', (_, headings, whole, short, value) => {
    const rows = [`2601,THC,${whole}`, `Mint,THC,${short}`, `2603,THC,${whole}`];
    const found = read(lines(`Sample,Analyte,${headings}`, ...rows));
    expect(found.warnings).toEqual([]);
    expect(summaryOf(found)[1]).toEqual(['Mint', 'THC', value ? 'number' : 'not-detected', value]);
  });

  test.each([
    ['0.25,40', { prep: { mass: '0.25', volume: '40' } }],
    ['0.25,20', { prep: {}, problem: expect.stringContaining('fewer cells in row 3') }],
  ])('in a prep sheet is read only if it ends in the usual volume: %s', (short, row) => {
    const rows = ['F-1,0.21,40,20', `F-2,${short}`, 'F-3,0.22,40,20'];
    const outcome = parsePrepSheet(Buffer.from(lines('Sample ID,Mass (g),Volume (mL),Dilution', ...rows)));
    expect(outcome).toMatchObject({ sheet: { rows: [{}, row, {}] } });
  });

  test('is no injection where it is the footer of a Chromeleon summary', () => {
    const text = fixture('thermo-chromeleon-xls/solvents.csv');
    const withFooter = text.replace(/,Sum:.*/, ',Rel.Std.Dev:,,1.2,0.4');
    expect(summaryOf(read(withFooter))).toEqual(summaryOf(read(text)));
  });

  test('is held where the mean Cq would be the Cq, and the other rows end in NaN', () => {
    const text = fixture('biorad-cfx/microbials.csv').replace('18.2204417309,', '');
    expect(read(text).warnings).toContainEqual(expect.stringContaining('fewer cells in row 5'));
  });

  test('is held, and not dropped, in a Chromeleon summary', () => {
    const text = fixture('thermo-chromeleon-xls/solvents.csv').replace('4,Mid level', 'Mid level');
    expect(read(text).warnings).toContainEqual(expect.stringContaining('fewer cells in row 9'));
  });

  test('refuses the file where it would give results another name', () => {
    const text = fixture('agilent-masshunter-long/solvents.csv').replace('s02.d,2612ABC0007.0010,', 's02.d,');
    expect(refusal(text)).toContain('fewer cells in row 7');
  });
});
