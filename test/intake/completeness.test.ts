import { expect, test } from 'vitest';
import * as XLSX from 'xlsx';
import { completenessOf } from '../../main/intake/watching/completeness.ts';

const ENCODINGS = {
  'UTF-8': (text) => Buffer.from(text),
  'Windows-1252': (text) => Buffer.from(text, 'latin1'),
  'UTF-16LE': (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  'UTF-16BE': (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
  'UTF-16LE without a mark': (text) => Buffer.from(text, 'utf16le'),
  'UTF-16BE without a mark': (text) => Buffer.from(text, 'utf16le').swap16(),
};

function workbook(bookType) {
  const sheet = XLSX.utils.aoa_to_sheet(Array.from({ length: 2000 }, (_, row) => [`S${row}`, row]));
  return XLSX.write(XLSX.utils.book_new(sheet), { type: 'buffer', bookType });
}

const halfFilled = (bytes) => Buffer.from(bytes).fill(0, bytes.length >> 1);

test.each(Object.entries(ENCODINGS))('judges %s text by its last line', (_, encode) => {
  const judge = (ending) => completenessOf(encode(`Sample,µg\r\nS1,12.${ending}`));
  expect(['75\r\n', '75\n', '75\r', '75\r\n\x1a'].map(judge)).toEqual(Array(4).fill('complete'));
  expect(['', '75', '75\r\n\0'].map(judge)).toEqual(Array(3).fill('doubtful'));
  expect(['\0\0\0\0', '75\r\n\0\0'].map(judge)).toEqual(Array(2).fill('unfilled'));
});

test('doubts UTF-16 that stops inside a character', () => {
  expect(completenessOf(ENCODINGS['UTF-16LE']('S1,1\r\nS').subarray(0, -1))).toBe('doubtful');
});

test('wants no line end of a workbook, but notices one that is half there', () => {
  const [xlsx, xls] = [workbook('xlsx'), workbook('biff8')];
  expect([xlsx, xls].map(completenessOf)).toEqual(['complete', 'complete']);
  expect(completenessOf(xlsx.subarray(0, 40))).not.toBe('complete');
  expect(completenessOf(halfFilled(xlsx))).toBe('unfilled');
  expect(completenessOf(halfFilled(xls))).toBe('doubtful');
});

test('waits for a file of NULs, but not for ever for other binary files that end in them', () => {
  expect(completenessOf(Buffer.alloc(4096))).toBe('unfilled');
  expect(completenessOf(Buffer.from('CDF\x01\0\0\0\x0a\0\0\0\0'))).toBe('doubtful');
});
