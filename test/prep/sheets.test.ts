import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parsePrepSheet } from '../../main/formats/prep-sheet/prep-sheet.ts';
import { lines } from '../formats/support.ts';
import { ANALYST, startBench, startLims } from '../support/bench.ts';
import { tempDir } from '../support/temp.ts';

const PREP = 'Sample,Mass (g),Volume (mL),Dilution';
const POTENCY = { category: 'cannabinoids', basis: 'vial' };
const SIGNED = { analyst: ANALYST, reason: 'Wrong balance' };

async function potencyBench(settings, options) {
  const lims = await startLims();
  const bench = await startBench(lims, options);
  const hplc = await bench.addInstrument('HPLC', { ...POTENCY, ...settings });
  const rows = async (query = {}) => (await bench.ui.prep.rows(query)).items;
  const files = async () => (await bench.ui.exports.list({})).items;
  return { lims, bench, hplc, rows, files };
}

test('a late sheet clears "Prep needed", a correction shows what it changes, and a withdrawal holds', async () => {
  const { lims, bench, hplc, files } = await potencyBench();
  const { id } = await lims.order();
  hplc.write('run.csv', [`${id},THCA,50,ug/mL`]);
  await bench.held('missing-prep');

  // 50 µg/mL × 40 mL × 20 ÷ 0.2 g is 200,000 µg/g.
  hplc.write('prep.csv', [`${id},0.2,40,20`], PREP);
  await bench.result({ state: 'delivered' });
  expect(await lims.draft(id)).toEqual({ cannabinoids: { thca: 20 } });
  expect((await files())[0]).toMatchObject({ path: 'prep.csv', status: 'prep' });
  expect((await bench.counts()).exports).toEqual({ read: 1, refused: 0 });

  hplc.write('prep.csv', [`${id},0.25,40,20`], PREP);
  const corrected = await bench.held('needs-approval');
  expect(corrected.holds[0].message).toContain('from 20 % to 16 %');

  const [sheet] = (await bench.ui.prep.sheets({})).items;
  await bench.ui.prep.withdrawSheet({ id: sheet.id, ...SIGNED });
  await bench.held('missing-prep');
  expect(await lims.draft(id)).toEqual({ cannabinoids: { thca: 20 } });
  expect((await bench.ui.prep.sheets({})).items).toMatchObject([
    { withdrawnFor: 'Wrong balance', counts: { rows: 0 } },
  ]);
  await expect(bench.ui.prep.withdrawSheet({ id: sheet.id, ...SIGNED })).rejects.toThrow('change no row');
});

test('an imported sheet is previewed, archived, and waits for its sample and its run', async () => {
  const { lims, bench, hplc, rows } = await potencyBench();
  const text = lines(PREP, 'LAB-77,0.5,10,10', 'Method blank,0.5,10,10');
  const file = new File([text], 'weights.csv');
  expect(await bench.ui.prep.preview({ file })).toMatchObject({
    rowCount: 2,
    needsCategories: true,
    namesake: null,
  });
  expect(await rows()).toEqual([]);
  await expect(bench.ui.prep.import({ analyst: ANALYST, file })).rejects.toThrow('Choose one');

  await bench.ui.prep.import({ analyst: ANALYST, file, categories: ['cannabinoids'] });
  const hash = createHash('sha256').update(text).digest('hex');
  expect(readFileSync(join(bench.dataDir, 'archive', hash), 'utf8')).toBe(text);
  expect(await rows({ filter: 'unmatched' })).toMatchObject([{ name: 'LAB-77', sampleId: null }]);

  // 30 µg/mL × 10 mL × 10 ÷ 0.5 g is 6,000 µg/g.
  const { id } = await lims.order({ lims_id: 'LAB-77' });
  hplc.write('run.csv', [`${id},CBD,30,ug/mL`]);
  await bench.result({ state: 'delivered' });
  expect(await lims.draft(id)).toEqual({ cannabinoids: { cbd: 0.6 } });
  expect(await rows({ filter: 'unmatched' })).toEqual([]);

  const again = new File([lines(PREP, 'LAB-77,0.6,10,10')], 'Weights.csv');
  const { namesake } = await bench.ui.prep.preview({ file: again });
  await bench.ui.prep.import({
    analyst: ANALYST,
    file: again,
    categories: ['cannabinoids'],
    replaces: namesake.id,
  });
  expect((await bench.held('needs-approval')).holds[0].message).toContain('from 0.6 % to 0.5 %');
});

test('a sheet cut in a number is refused, and one cut between rows holds until a person keeps them', async () => {
  const { lims, bench, hplc, rows, files } = await potencyBench({}, { watch: { doubtfulSettleMs: 60 } });
  const { id } = await lims.order();
  const whole = lines(PREP, 'OTHER,0.3,40,20', `${id},0.2,40,20`);
  writeFileSync(join(hplc.folder, 'prep.csv'), whole);
  hplc.write('run.csv', [`${id},THCA,50,ug/mL`]);
  await bench.result({ state: 'delivered' });

  writeFileSync(join(hplc.folder, 'prep.csv'), whole.slice(0, -2));
  await expect.poll(async () => (await files())[0].status).toBe('refused');
  expect(
    (await bench.ui.exports.readAgain({ id: (await files())[0].id, analyst: ANALYST })).refusal,
  ).toContain('middle of a line');
  expect((await bench.ui.prep.sheets({})).items[0].refusal).toContain('middle of a line');
  expect(await bench.results()).toMatchObject([{ state: 'delivered' }]);

  hplc.write('prep.csv', ['OTHER,0.3,40,20'], PREP);
  expect((await bench.result({ state: 'held' })).holds[0].message).toContain('ends before this row');
  const [lost] = await rows({ filter: 'problems' });
  await bench.ui.prep.keepRows({ ids: [lost.id], ...SIGNED });
  await bench.result({ state: 'delivered' });
  expect(lims.submissions).toHaveLength(1);
  expect((await bench.counts()).exports.refused).toBe(0);
});

test('a prep folder is watched for prep alone, and shows in the instrument’s health', async () => {
  const prepFolder = join(tempDir(), 'prep');
  mkdirSync(prepFolder);
  const { bench, hplc, rows, files } = await potencyBench({ prepFolder, include: ['run*.csv'] });
  writeFileSync(join(prepFolder, 'monday.csv'), lines('Sample;Mass (g)', 'F-1;1,004'));
  writeFileSync(join(prepFolder, 'run.csv'), lines('Sample,Analyte,Result,Unit', 'F-1,THCA,50,ug/mL'));
  await expect
    .poll(async () => (await files()).map(({ status }) => status).sort())
    .toEqual(['prep', 'refused']);
  expect(await rows()).toMatchObject([
    { categories: ['cannabinoids'], problem: expect.stringContaining('decimal mark') },
  ]);

  await hplc.change({ decimalMark: 'comma', category: ['cannabinoids', 'terpenes'] });
  await expect
    .poll(() => rows({ filter: 'in-force' }))
    .toMatchObject([{ categories: ['cannabinoids', 'terpenes'], prep: { mass: '1.004' } }]);

  renameSync(prepFolder, `${prepFolder}-away`);
  await expect
    .poll(async () => (await bench.ui.overview.get()).alerts)
    .toMatchObject([{ kind: 'folder', message: expect.stringContaining(prepFolder) }]);
  await expect(hplc.change({ prepFolder: join(hplc.folder, 'prep') })).rejects.toThrow('overlaps');

  await hplc.change({ prepFolder: undefined, decimalMark: 'point' });
  expect(await bench.results()).toEqual([]);
});

test('in a folder that two tests share, a row must say which it is for', async () => {
  const { bench, hplc, rows } = await potencyBench();
  await bench.addInstrument('GC', { category: 'terpenes', basis: 'vial', folder: hplc.folder });
  hplc.write('prep.csv', ['F-1,,0.2', 'F-2,Terpenes,0.3'], 'Sample,Test,Mass (g)');
  await expect.poll(rows).toHaveLength(4);
  for (const { name, problem, categories } of await rows()) {
    if (name === 'F-1') expect(problem).toContain('Add a Test column');
    else expect([problem, categories]).toEqual([undefined, ['terpenes']]);
  }
});

test('a sequence in the folder is refused with both reasons, and the template is an empty sheet', async () => {
  const { bench, hplc, rows, files } = await potencyBench();
  hplc.write('sequence.csv', ['1,F-1,1.0000'], 'Vial,Sample Name,Weight (g)');
  await expect
    .poll(files)
    .toMatchObject([
      { status: 'refused', reason: expect.stringMatching(/not in a format.*Every mass is 1/) },
    ]);
  expect(await rows()).toEqual([]);

  const template = await bench.ui.prep.template();
  expect(parsePrepSheet(new Uint8Array(await template.arrayBuffer())).sheet).toMatchObject({
    rows: [],
    warnings: [],
  });
  await expect(bench.ui.prep.preview({ file: template })).rejects.toThrow('no row with a mass');
});
