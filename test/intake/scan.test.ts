import {
  mkdirSync,
  readdirSync,
  renameSync,
  statfsSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { UserError } from '../../main/basics/errors.ts';
import { isUncPath } from '../../main/intake/watching/drives.ts';
import { scanFolder } from '../../main/intake/watching/scan.ts';
import { tempDir } from '../support/temp.ts';

// Real file calls, which a test can make fail even when it runs with every permission.
vi.mock('node:fs', { spy: true });
afterEach(() => vi.resetAllMocks());

function folderWith(paths) {
  const folder = tempDir();
  for (const path of paths) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), 'text\n');
  }
  return folder;
}

const link = (target, path) => symlinkSync(target, path, 'junction');
const pathsIn = (folder, options = {}) => scanFolder(folder, options).files.map(({ path }) => path);

test('describes each file, with a stamp that follows its size and its time', () => {
  const folder = folderWith(['2026/March/run 1.csv']);
  const path = join(folder, '2026/March/run 1.csv');
  const stampAfter = (text, time) => {
    writeFileSync(path, text);
    utimesSync(path, time, time);
    return scanFolder(folder).files[0].stamp;
  };
  const noon = new Date('2026-03-09T12:00:00Z');

  const stamp = stampAfter('12.5\n', noon);
  expect(scanFolder(folder).files).toEqual([
    { path: '2026/March/run 1.csv', stamp, size: 5, modifiedMs: noon.getTime() },
  ]);
  expect(scanFolder(folder).files[0].stamp).toBe(stamp);
  expect(stampAfter('12.75\n', noon)).not.toBe(stamp);
  expect(stampAfter('12.6\n', new Date('2026-03-09T12:00:02Z'))).not.toBe(stamp);
});

test('passes over what is never an export', () => {
  const folder = folderWith([
    ...['~$run.xlsx', '.~lock.run.csv#', 'run.csv.part', 'A1B2.TMP', 'run.csv~', '.DS_Store', 'Thumbs.db'],
    ...['desktop.ini', 'run.lcd', 'run.QGD', 'run.raw', 'report.pdf', 'peak.PNG', '$RECYCLE.BIN/old.csv'],
    ...['1.D/DAD1A.ch', '1.D/DAD1.UV', '1.D/data.ms', '1.D/ACQRES.REG', '1.D/RUN.LOG', '1.D/acq.txt'],
    ...['1.D/DA.M/method.txt', '2.d/AcqData/Contents.xml', 'waters.raw/_HEADER.TXT', '.git/config'],
  ]);
  expect(pathsIn(folder)).toEqual([]);
});

test('lists anything that may be an export', () => {
  const paths = [
    ...['1.D/Report.TXT', '1.D/REPORT01.xls', '1.D/Report00.CSV', '1.D/Result.xml', '1.D/epatemp.txt'],
    ...[
      'ICP.MS/run.csv',
      'batch.b/results.xlsx',
      'run.TX0',
      'run.rep',
      'run.cdf',
      'Cal Blank.001',
      'results',
    ],
    ...['balance.log', 'acq.txt', 'raw', 'run.raw.csv', 'tmp/run.csv', '~run.csv', 'Δ9 µg.csv'],
  ];
  expect(pathsIn(folderWith(paths))).toEqual(paths.toSorted());
});

test('follows a link to a folder once, and never upwards or in a circle', () => {
  const top = folderWith(['hplc/runs/a.csv', 'icp/b.csv', 'elsewhere/c.csv']);
  const folder = join(top, 'hplc');
  link(folder, join(folder, 'runs/loop'));
  link(top, join(folder, 'up'));
  link(join(folder, 'runs'), join(folder, 'alias'));
  link(join(top, 'elsewhere'), join(folder, 'linked'));
  link(join(top, 'elsewhere'), join(top, 'elsewhere/again'));
  expect(pathsIn(folder)).toEqual(['linked/c.csv', 'runs/a.csv']);
});

test('reports an unreadable subfolder and a broken link, and lists the rest', async () => {
  const folder = folderWith(['a/1.csv', 'locked/2.csv', 'z/3.csv']);
  link(join(folder, 'no-such-share'), join(folder, 'share'));
  const real = await vi.importActual('node:fs');
  vi.mocked(readdirSync).mockImplementation((path, options) => {
    if (path === join(folder, 'locked/')) throw Object.assign(new Error('denied'), { code: 'EACCES' });
    return real.readdirSync(path, options);
  });

  expect(pathsIn(folder)).toEqual(['a/1.csv', 'z/3.csv']);
  const reasons = Object.fromEntries(scanFolder(folder).unreadable.map(({ path, reason }) => [path, reason]));
  expect(reasons).toEqual({
    locked: expect.stringContaining('access was denied'),
    share: expect.stringContaining('not found'),
  });
});

test('says in plain words why the folder itself cannot be listed', () => {
  const folder = folderWith(['run.csv']);
  const missing = join(folder, 'missing');
  expect(() => scanFolder(missing)).toThrow(UserError);
  expect(() => scanFolder(missing)).toThrow(`The folder ${missing} cannot be read: it was not found.`);
  expect(() => scanFolder(join(folder, 'run.csv'))).toThrow('it is a file, not a folder');
});

test.each([
  [['*.csv'], ['A.CSV', 'runs/b.csv', 'runs/c (1).csv']],
  [['**/Report*.xls'], ['1.D/REPORT01.xls', 'report.xls']],
  [
    ['*.D\\report??.xls', 'a.*'],
    ['1.D/REPORT01.xls', 'A.CSV'],
  ],
  [['runs/'], ['runs/b.csv', 'runs/c (1).csv']],
  [['c (1).csv'], ['runs/c (1).csv']],
  [['./*.csv'], ['A.CSV']],
])('the patterns %j let in %j', (include, expected) => {
  const folder = folderWith([
    '1.D/REPORT01.xls',
    'A.CSV',
    'acsv',
    'report.xls',
    'report.xlsx',
    'runs/b.csv',
    'runs/c (1).csv',
  ]);
  expect(pathsIn(folder, { include })).toEqual(expected);
  expect(scanFolder(folder, { include }).ignoredCount).toBe(7 - expected.length);
});

test('does not list the files again while none has changed', () => {
  const folder = folderWith(['a.csv', 'b.csv']);
  const unless = scanFolder(folder).digest;
  expect(scanFolder(folder, { unless })).toMatchObject({ files: [], fileCount: 2, digest: unless });
  writeFileSync(join(folder, 'b.csv'), 'more text\n');
  expect(pathsIn(folder, { unless })).toEqual(['a.csv', 'b.csv']);
});

test('tells a UNC path from a local one', () => {
  const shares = ['\\\\lab\\exports', '//lab/exports', '\\\\?\\UNC\\lab\\exports'];
  const local = ['D:\\Exports', '\\\\?\\D:\\Exports', '/srv/exports'];
  expect([...shares, ...local].filter(isUncPath)).toEqual(shares);
});

test('tells a network mount by the type of its file system', (context) => {
  context.skip(process.platform !== 'linux', 'the types are those of Linux');
  const [ext4, cifs, nfs] = [0xef53, 0xff534d42, 0x6969];
  const onNetwork = (type) => {
    vi.mocked(statfsSync).mockReturnValue({ type });
    return scanFolder(tempDir()).onNetwork;
  };
  expect([ext4, cifs, nfs].map(onNetwork)).toEqual([false, true, true]);
});

test('lists again only the subfolders that changed, a change of name included', () => {
  const folder = folderWith(['a/1.csv', 'b/1.csv', 'c/1.csv']);
  const unless = scanFolder(folder).digest;
  writeFileSync(join(folder, 'a/2.csv'), 'text\n');
  renameSync(join(folder, 'c'), join(folder, 'd'));
  expect(pathsIn(folder, { unless })).toEqual(['a/1.csv', 'a/2.csv', 'd/1.csv']);
});
