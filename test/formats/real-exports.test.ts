import { execFile } from 'node:child_process';
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { parseExport } from '../../main/formats/index.ts';
import { CLI } from '../support/cli.ts';
import { needReference, REFERENCE } from '../support/needs.ts';
import { tempDir } from '../support/temp.ts';
import { recognisersOf } from './support.ts';

const INSTRUMENTS = join(REFERENCE, 'instruments');
const TRUE_WARNINGS = /date order|has no compound results|has no times/;

/** Prints a stored outcome as `parse --json` would. */
const REPLAY = `const { parsed, reason } = JSON.parse(require('node:fs').readFileSync(process.argv[3], 'utf8'));
  if (parsed) console.log(JSON.stringify(parsed));
  else console.error(reason);
  process.exitCode = parsed ? 0 : 1;`;

let everyFile;

/** Each is read once, for all the tests. */
function realFiles() {
  everyFile ??= JSON.parse(readFileSync(join(INSTRUMENTS, 'expected.json'), 'utf8')).map((entry) => {
    const bytes = readFileSync(join(INSTRUMENTS, entry.file));
    return { file: entry.file, hasAmounts: entry.expect.length > 0, bytes, outcome: parseExport(bytes) };
  });
  return everyFile;
}

async function score(...args: string[]): Promise<string> {
  const scorer = [join(INSTRUMENTS, 'score.mjs'), ...args];
  const { stdout } = await promisify(execFile)(process.execPath, scorer).catch((failure) => failure);
  return stdout.trim();
}

// Starting the command for each file takes far longer than reading them all, so the scorer gets stored outcomes.
test('the scorer finds every real export right', { timeout: 300_000 }, async (context) => {
  needReference(context);
  const dir = tempDir();
  copyFileSync(join(INSTRUMENTS, 'expected.json'), join(dir, 'expected.json'));
  writeFileSync(join(dir, 'replay.cjs'), REPLAY);
  for (const { file, outcome } of realFiles()) {
    mkdirSync(join(dir, dirname(file)), { recursive: true });
    writeFileSync(join(dir, file), JSON.stringify(outcome));
  }
  expect(await score('--dir', dir, '--', process.execPath, join(dir, 'replay.cjs'))).toBe(
    '59 files: 59 right, 0 refused, 0 incomplete, 0 misread, 0 crashed',
  );
});

test.for(['thermo-xcalibur-xls', 'waters-targetlynx-xml', 'andi-cdf'])(
  'the scorer finds the command itself right on %s',
  async (format, context) => {
    needReference(context);
    expect(await score('--only', format, '--', process.execPath, CLI)).toMatch(/^([1-9]) files: \1 right,/);
  },
);

test('no real export is taken for another format, or has a cell that is not understood', (context) => {
  needReference(context);
  for (const { file, bytes, outcome } of realFiles().filter(({ hasAmounts }) => hasAmounts)) {
    expect(recognisersOf(bytes), file).toEqual([dirname(file)]);
    const { warnings, injections } = outcome.parsed;
    const problems = injections.flatMap(({ readings }) => readings.flatMap(({ problem }) => problem ?? []));
    expect([...problems, ...warnings.filter((warning) => !TRUE_WARNINGS.test(warning))], file).toEqual([]);
  }
});

test('a real export without amounts is refused, with what to export instead', (context) => {
  needReference(context);
  for (const { file, outcome } of realFiles().filter(({ hasAmounts }) => !hasAmounts)) {
    const { reason } = outcome;
    expect(reason, file).toMatch(/export/i);
    expect(reason, file).not.toContain('not in a format');
  }
});
