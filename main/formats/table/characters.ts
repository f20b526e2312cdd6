// These tests run on every cell of a file. On text so short, a loop is several times as fast as a pattern.

const ZERO = '0'.charCodeAt(0);
const NINE = '9'.charCodeAt(0);
const POINT = '.'.charCodeAt(0);
const COMMA = ','.charCodeAt(0);
const MINUS = '-'.charCodeAt(0);
const LONGEST_PLAIN_FIGURE = 30;
const DIGITS_IN_GROUP = 3;

const isDigit = (code: number) => code >= ZERO && code <= NINE;
const isMark = (code: number) => code === POINT || code === COMMA;

/** Whether it has anything but digits, decimal marks and minus signs. */
export function isWord(text: string): boolean {
  for (let index = 0; index < text.length; index += 1) {
    const code = text.charCodeAt(index);
    if (!isDigit(code) && !isMark(code) && code !== MINUS) return true;
  }
  return false;
}

export function startsWithDigit(text: string): boolean {
  return text !== '' && isDigit(text.charCodeAt(0));
}

/** Whether it starts with a number other than zero, whatever its sign and decimal mark. */
export function startsNonZero(text: string): boolean {
  for (let index = text.startsWith('-') ? 1 : 0; index < text.length; index += 1) {
    const code = text.charCodeAt(index);
    if (code !== ZERO && !isMark(code)) return isDigit(code);
  }
  return false;
}

/**
 * Whether it is written just as a figure is stored: digits, perhaps with one point among them, and no zero
 * in front. One such as 1.250 does not count, since it may be a thousand.
 */
export function isPlainFigure(text: string): boolean {
  const { length } = text;
  if (length > LONGEST_PLAIN_FIGURE || !startsWithDigit(text)) return false;
  let wholeDigits = length;
  for (let index = 1; index < length; index += 1) {
    const code = text.charCodeAt(index);
    if (isDigit(code)) continue;
    if (code !== POINT || wholeDigits < length || index === length - 1) return false;
    wholeDigits = index;
  }
  if (text.charCodeAt(0) === ZERO) return wholeDigits === 1;
  return wholeDigits > DIGITS_IN_GROUP || length - wholeDigits - 1 !== DIGITS_IN_GROUP;
}
