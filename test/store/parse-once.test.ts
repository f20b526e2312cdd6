import { expect, test } from 'vitest';
import { z } from 'zod';
import { getInstrument, updateInstrument } from '../../main/store/instruments.ts';
import { parseOnce } from '../../main/store/parse-once.ts';
import { storedLab } from '../results/stored-lab.ts';

test('shares a value that nobody can change, until newer ones crowd it out', () => {
  const parse = parseOnce(z.array(z.array(z.int())), 10);
  const first = parse('[[1]]');
  expect(() => first[0].push(2)).toThrow(TypeError);
  parse('[[2]]');
  expect(parse('[[1]]')).toBe(first);
  parse('[[3]]');
  expect(parse('[[1]]')).not.toBe(first);
  expect(() => parse('[["1"]]')).toThrow();
});

test('settings that were rolled back are not taken for the next of the same version', () => {
  const { store, instrumentId } = storedLab();
  function unitAfterSaving(unit) {
    updateInstrument(store, instrumentId, { ...getInstrument(store, instrumentId).settings, unit });
    return getInstrument(store, instrumentId).settings.unit;
  }
  expect(store.rehearse(() => unitAfterSaving('ppm'))).toBe('ppm');
  expect(getInstrument(store, instrumentId).settings.unit).toBeUndefined();
  expect(unitAfterSaving('ppb')).toBe('ppb');
});
