import { type CellObject, SSF } from 'xlsx';
import { decimal, toPlain } from '../../../shared/decimal.ts';
import { type Content, cleanText } from './cells.ts';
import { dateFromSerial } from './dates.ts';
import { remembering } from './remember.ts';

type ReadContent = (cell: CellObject) => Content | undefined;

/** Reads the cells of one workbook, whose calendar starts `firstDay` days after that of 1900. */
export function createContentReader(firstDay: number): ReadContent {
  const contentOfText = remembering(textContent);
  const kindOfFormat = remembering(formatKind);

  return (cell) => {
    if (cell.t === 'e') return { text: cell.w ?? '#ERROR' };
    if (cell.t === 'z' || cell.v === undefined) return cell.f ? { text: `=${cell.f}` } : undefined;
    if (typeof cell.v !== 'number' || !Number.isFinite(cell.v)) return contentOfText(String(cell.v));

    const kind = kindOfFormat(String(cell.z ?? 'General'));
    const shown = cleanText(cell.w ?? '');
    return kind === 'date' ? dateContent(cell.v, shown, firstDay) : numberContent(cell.v, shown, kind);
  };
}

/** Whether two cells have one content. */
export function areAlike(one: CellObject, other: CellObject | undefined): boolean {
  return (
    other !== undefined &&
    one.v === other.v &&
    one.t === other.t &&
    one.w === other.w &&
    one.z === other.z &&
    one.f === other.f
  );
}

function formatKind(format: string): 'date' | 'percent' | 'number' {
  if (SSF.is_date(format)) return 'date';
  return format.replace(/"[^"]*"|[\\_*]./g, '').includes('%') ? 'percent' : 'number';
}

function dateContent(serial: number, shown: string, firstDay: number): Content {
  const date = dateFromSerial(serial < 1 ? serial : serial + firstDay);
  return { text: shown || String(serial), date: date ?? undefined };
}

function numberContent(value: number, shown: string, kind: 'percent' | 'number'): Content {
  // A number format can show a stored 0.05 as "<0.05" or "ND", and that is what its author means.
  if (/^[<>≤≥]|^[\p{L}. ]+$/u.test(shown)) return { text: shown };
  if (kind === 'percent') {
    const number = toPlain(decimal(value).times(100));
    return { text: `${number}%`, number, percent: true };
  }
  const written = String(value);
  const number = written.includes('e') ? toPlain(value) : written;
  return { text: shown !== number && keepsEveryDigit(shown, value) ? shown : number, number };
}

function textContent(verbatim: string): Content {
  const text = cleanText(verbatim);
  return /^\s|\n/.test(verbatim) ? { text, verbatim } : { text };
}

/** True for an ID shown as 00123, 2401.0010 or S-0042; false for a number shown rounded or grouped. */
function keepsEveryDigit(shown: string, value: number): boolean {
  if (/^\d+(\.\d+)?$/.test(shown)) return Number(shown) === value;
  return /^[\p{L}\d][\p{L}\d-]*$/u.test(shown) && Number(shown.replace(/\D/g, '')) === value;
}
