import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openLog } from '../main/data-folder/log.ts';
import { tempDir } from './support/temp.ts';

const LIMITS = { fileBytes: 1000, olderFiles: 2 };

const messagesIn = (path) =>
  readFileSync(path, 'utf8')
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line).msg);

test('a log keeps its newest lines, in order, within its size and count, across restarts', () => {
  const dir = tempDir();
  const written = Array.from({ length: 200 }, (_, index) => `Ångström ${index}`);
  for (let start = 0; start < written.length; start += 10) {
    const { log, close } = openLog(join(dir, 'engine.log'), LIMITS);
    for (const message of written.slice(start, start + 10)) log.info(message);
    close();
  }

  const oldestFirst = ['engine.2.log', 'engine.1.log', 'engine.log'];
  expect(readdirSync(dir).sort()).toEqual([...oldestFirst].sort());
  for (const name of oldestFirst) expect(statSync(join(dir, name)).size).toBeLessThanOrEqual(1000);
  const kept = oldestFirst.flatMap((name) => messagesIn(join(dir, name)));
  expect(kept.length).toBeGreaterThan(25);
  expect(kept).toEqual(written.slice(-kept.length));
});

test('lines that cannot be written are counted and let go, and the log carries on afterwards', () => {
  const dir = join(tempDir(), 'logs');
  writeFileSync(dir, 'a file in the place of the folder');
  const { log } = openLog(join(dir, 'engine.log'));
  for (let line = 0; line < 500; line += 1) log.info('Lost');

  rmSync(dir);
  mkdirSync(dir);
  log.info('First');
  log.info('Second');
  expect(messagesIn(join(dir, 'engine.log'))).toEqual(['500 lines could not be written', 'First', 'Second']);
});

test('a huge line is cut short', () => {
  const path = join(tempDir(), 'engine.log');
  openLog(path).log.error('word '.repeat(1_000_000));
  expect(messagesIn(path)).toEqual([expect.stringContaining('word word')]);
  expect(statSync(path).size).toBeLessThan(20_000);
});

test('half a line from before a restart does not swallow the next', () => {
  const path = join(tempDir(), 'engine.log');
  writeFileSync(path, '{"level":50,"ms');
  openLog(path).log.info('Whole');
  expect(JSON.parse(readFileSync(path, 'utf8').split('\n')[1]).msg).toBe('Whole');
});
