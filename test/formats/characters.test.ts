import { expect, test } from 'vitest';
import { isPlainFigure, isWord, startsNonZero } from '../../main/formats/table/characters.ts';

/** Every text of up to `length` of the characters. */
function textsOf(characters: string, length: number): string[] {
  if (length === 0) return [''];
  return ['', ...textsOf(characters, length - 1).flatMap((rest) => [...characters].map((one) => one + rest))];
}

const TEXTS = [...textsOf('09.,-/:', 5), ...textsOf('01.', 8)];

test.each([
  ['isWord', isWord, /[^-\d.,]/],
  ['startsNonZero', startsNonZero, /^-?[0.,]*[1-9]/],
  ['isPlainFigure', isPlainFigure, /^(?![1-9]\d{0,2}\.\d{3}$)(0|[1-9]\d*)(\.\d+)?$/],
])('%s agrees with the pattern that it stands for', (_, passes, pattern) => {
  expect(TEXTS.filter((text) => passes(text) !== pattern.test(text))).toEqual([]);
});
