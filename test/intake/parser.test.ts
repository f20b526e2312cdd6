import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { createParser } from '../../main/intake/parsing/parser.ts';
import { DIST } from '../support/cli.ts';
import { tempDir } from '../support/temp.ts';

const WORKER = join(DIST, 'parse-worker.cjs');
const table = (value) => new TextEncoder().encode(`Sample;Analyte;Result\nS1;THC;${value}\n`);
const firstValue = (outcome) => outcome.parsed.injections[0].readings[0].value;

function open(path, limits = undefined) {
  const parser = createParser(path, limits);
  onTestFinished(() => parser.close());
  return parser;
}

/** The real worker, with a reader that misbehaves when a file asks it to. */
function faultyWorker() {
  const path = join(tempDir(), 'worker.cjs');
  writeFileSync(
    path,
    `const { parentPort } = require('node:worker_threads');
    const post = parentPort.postMessage.bind(parentPort);
    let text;
    parentPort.on('message', ({ bytes }) => (text = Buffer.from(bytes).toString()));
    parentPort.postMessage = (outcome) => {
      if (text === 'throw') throw new Error('a fault in a reader');
      if (text === 'exit') process.exit(3);
      while (text === 'hang');
      for (const kept = []; text === 'grow'; ) kept.push(new Array(10_000).fill(0.5));
      post(outcome);
    };
    require(${JSON.stringify(WORKER)});`,
  );
  return path;
}

test('gives each caller its own outcome, and leaves its bytes alone', async () => {
  const parser = open(WORKER);
  const bytes = table('1,250');
  const [comma, point, unsettled] = await Promise.all([
    parser.parse(bytes, { decimalMark: 'comma' }),
    parser.parse(bytes, { decimalMark: 'point' }),
    parser.parse(bytes, {}),
  ]);
  expect([firstValue(comma), firstValue(point), unsettled.status]).toEqual(['1.250', '1250', 'refused']);
  expect(bytes).toEqual(table('1,250'));
});

test.each([
  ['throw', 60, 'crashed on this file (a fault in a reader)'],
  ['exit', 60, 'crashed on this file (it stopped with code 3)'],
  ['hang', 3, 'limit of 3 seconds'],
  ['grow', 60, 'limit of 64 MiB of memory'],
])('refuses a file that makes the reader %s, and reads the next', async (fault, seconds, words) => {
  const parser = open(faultyWorker(), { seconds, memoryMib: 64 });
  const [bad, good] = await Promise.all([parser.parse(Buffer.from(fault), {}), parser.parse(table(5), {})]);
  expect(bad).toEqual({ status: 'refused', reason: expect.stringContaining(words) });
  expect(firstValue(good)).toBe('5');
});

test('closing rejects the parse under way and those that wait', async () => {
  const parser = open(faultyWorker());
  await parser.parse(table(1), {});
  const outcomes = Promise.allSettled([parser.parse(Buffer.from('hang'), {}), parser.parse(table(2), {})]);
  await new Promise(setImmediate);
  await parser.close();
  expect((await outcomes).map(({ reason }) => reason.message)).toEqual(
    Array(2).fill(expect.stringContaining('closed')),
  );
});

test('closing while the worker starts rejects', async () => {
  const parser = open(WORKER);
  const rejected = expect(parser.parse(table(1), {})).rejects.toThrow('closed');
  await Promise.resolve();
  await parser.close();
  await rejected;
});

test('a worker that cannot start is no fault of the file', async () => {
  await expect(open(join(tempDir(), 'absent.cjs')).parse(table(1), {})).rejects.toThrow('could not start');
});

test('ends its worker when it is idle, but never under a file, and starts another', async () => {
  const path = join(tempDir(), 'worker.cjs');
  writeFileSync(
    path,
    `const { parentPort, threadId } = require('node:worker_threads');
    parentPort.on('message', () => setTimeout(() => parentPort.postMessage(threadId), 40));
    parentPort.postMessage('ready');`,
  );
  const parser = createParser(path, undefined, 10);
  onTestFinished(() => parser.close());
  parser.warmUp();
  const [first, second] = await Promise.all([parser.parse(table(1), {}), parser.parse(table(2), {})]);
  expect(second).toBe(first);
  await sleep(20);
  expect(await parser.parse(table(3), {})).toBeGreaterThan(first);
});
