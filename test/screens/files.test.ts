import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { dataPaths } from '../../main/data-folder/folder.ts';
import { ANALYST, startBench, startLims } from '../support/bench.ts';

function table(...rows) {
  return `Sample,Analyte,Result,Unit\n${rows.join('\n')}\n`;
}

async function start() {
  const lims = await startLims();
  const bench = await startBench(lims);
  const hplc = await bench.addInstrument('HPLC', { category: 'cannabinoids' });
  const add = (name, text, more) =>
    bench.ui.exports.add({ analyst: ANALYST, instrumentId: hplc.id, file: new File([text], name), ...more });
  const files = async (filter = {}) => (await bench.ui.exports.list(filter)).items;
  const fates = async (id) => (await bench.ui.exports.injections({ id })).items;
  const trail = async (search) => (await bench.ui.audit.list({ search })).items;
  return { lims, bench, hplc, add, files, fates, trail };
}

test('an added file is archived, audited and sent like an export, and no folder is written to', async () => {
  const { lims, bench, hplc, add, files, fates, trail } = await start();
  const { id: sampleId } = await lims.order();
  const text = table('Blank,THCA,0,%', `${sampleId},THCA,17.5,%`, 'F-404,THCA,3,%');
  const { kind, id } = await add('../stick.csv', text);

  expect(kind).toBe('added');
  await expect.poll(() => lims.draft(sampleId)).toEqual({ cannabinoids: { thca: 17.5 } });
  await expect
    .poll(() => fates(id))
    .toMatchObject([
      { name: 'Blank', results: [{ state: 'ignored' }] },
      { sampleId, results: [{ state: 'delivered', part: 'whole' }], elsewhere: [] },
      {
        name: 'F-404',
        sampleId: null,
        results: [{ state: 'held', detail: expect.stringMatching(/sample/i) }],
      },
    ]);
  expect(readdirSync(hplc.folder)).toEqual([]);
  const hash = createHash('sha256').update(text).digest('hex');
  expect(readFileSync(join(dataPaths(bench.dataDir).archive, hash), 'utf8')).toBe(text);
  expect(await trail('Added the file')).toMatchObject([
    { actor: ANALYST, after: expect.stringContaining(hash) },
  ]);

  expect(await add('../stick.csv', text)).toEqual({ kind: 'known', id });
  hplc.write('later.csv', text.trim().split('\n').slice(1));
  await expect.poll(files).toMatchObject([
    { status: 'duplicate', addedBy: null },
    { status: 'read', addedBy: ANALYST },
  ]);
  expect((await fates((await files())[0].id))[1].elsewhere).toMatchObject([{ relation: 'repeats', id }]);
  expect(lims.submissions).toHaveLength(1);

  const gc = await bench.addInstrument('GC', { category: 'terpenes' });
  await add('notes.csv', 'Ring the engineer\n', { instrumentId: gc.id });
  const paths = async (filter) => (await files(filter)).map(({ path }) => path);
  expect(await paths({ instrumentId: gc.id })).toEqual(['notes.csv']);
  expect(await paths({ status: 'duplicate' })).toEqual(['later.csv']);
  expect(await paths({ search: sampleId })).toEqual(['later.csv', '../stick.csv']);
  expect(await paths({ since: '2020-01-01T00:00:00.000Z' })).toHaveLength(3);
  expect(await paths({ since: '2999-01-01T00:00:00.000Z' })).toEqual([]);
});

test('a file with the name of one added before waits to be called a new version, or another file', async () => {
  const { lims, bench, add, files, fates } = await start();
  const [first, second] = [(await lims.order()).id, (await lims.order()).id];
  await add('results.csv', table(`${first},THCA,17.5,%`));
  const other = table(`${second},THCA,9.25,%`);
  expect(await add('results.csv', other)).toMatchObject({ kind: 'namesake' });
  expect(await files()).toHaveLength(1);

  const kept = await add('results.csv', other, { namesake: 'keep' });
  await expect.poll(async () => (await bench.counts()).results).toMatchObject({ delivered: 2, held: 0 });

  const cut = await add('results.csv', other.slice(0, other.indexOf('5,%')), { namesake: 'replace' });
  expect(await bench.ui.exports.get(cut)).toMatchObject({
    status: 'refused',
    reason: expect.stringContaining('middle of a line'),
  });

  const revised = await add('results.csv', table(`${second},THCA,9.75,%`), { namesake: 'replace' });
  expect(await fates(revised.id)).toMatchObject([
    { results: [{ state: 'held' }], elsewhere: [{ relation: 'revises', id: kept.id }] },
  ]);
  expect(await fates(kept.id)).toMatchObject([{ elsewhere: [{ relation: 'revised', id: revised.id }] }]);
  expect((await bench.counts()).results).toMatchObject({ delivered: 1, held: 1 });
  expect(await lims.draft(second)).toEqual({ cannabinoids: { thca: 9.25 } });

  const rerun = await add('results.csv', table(`${first},THCA,18,%`), { namesake: 'keep' });
  const [{ results }] = await fates(rerun.id);
  expect((await bench.ui.results.get(results[0])).holds).toMatchObject([
    { code: expect.stringContaining('injections') },
  ]);
  expect(await lims.draft(first)).toEqual({ cannabinoids: { thca: 17.5 } });
});

test('a file that cannot be added stores nothing, and a refused one is read again like any other', async () => {
  const { lims, bench, hplc, add, files, trail } = await start();
  await expect(add('empty.csv', '')).rejects.toThrow('It is empty');
  await expect(add('large.csv', 'x'.repeat(3 * 2 ** 20 + 1))).rejects.toThrow('larger than 3 MB');
  await expect(add('lost.csv', table(), { instrumentId: 99 })).rejects.toThrow('Choose another');
  expect(await files()).toEqual([]);

  const { id } = await add('notes.csv', 'Ring the engineer\n');
  expect((await bench.ui.exports.readAgain({ id, analyst: 'Analyst B' })).refusal).toContain(
    'not in a format',
  );
  expect(await trail('again')).toMatchObject([
    { actor: 'Analyst B', summary: 'Read the file notes.csv again, and it is still refused' },
  ]);

  const sampleId = (await lims.order()).id;
  await add('comma.csv', `Sample;Analyte;Result;Unit\n${sampleId};THCA;1,250;%\n`);
  await hplc.change({ decimalMark: 'comma' });
  await expect.poll(async () => (await files({ search: sampleId }))[0]).toMatchObject({ addedBy: ANALYST });
  expect((await bench.ui.results.get((await bench.results())[0])).injections.at(-1).readings).toMatchObject([
    { value: expect.stringMatching(/^1\.250?$/) },
  ]);
});
