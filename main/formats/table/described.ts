import type { Injection } from '../../../shared/readings.ts';
import { UserError } from '../../basics/errors.ts';
import type { Block } from './blocks.ts';
import { describeRow } from './cells.ts';
import { type Fields, findColumns, headingsOf, type Labels, missingColumn } from './columns.ts';
import {
  type Details,
  type DraftInjection,
  type InjectionField,
  NAME_FIELDS,
  type ReadingField,
} from './draft.ts';
import { readLong } from './long.ts';

/** A table with one reading a row, by its headings. `Extra` names columns that only `details` understands. */
export interface Description<Extra extends string = never> {
  injection: Labels<InjectionField>;
  reading: Labels<ReadingField> & { amount: [string, ...string[]] };
  applied: Injection['applied'];
  extra?: Labels<Extra>;
  details?(cells: Fields<ReadingField | Extra>): Details;
}

/** What a block's caption says of all its rows: the compound, or the injection. */
export interface Caption {
  analyte?: string;
  fields?: Fields<InjectionField>;
}

/** Reads a long table, a compound's block or a sample's block, and names the column that it lacks. */
export function readDescribed<Extra extends string>(
  block: Block,
  description: Description<Extra>,
  caption: Caption = {},
): DraftInjection[] {
  const { header } = block;
  const headings = headingsOf(header);
  const injection = findColumns<InjectionField>(headings, description.injection);
  const reading = findColumns<ReadingField>(headings, description.reading);
  const extra = findColumns(headings, description.extra ?? {});

  if (!reading.has('amount')) throw missingColumn(header, description.reading.amount[0]);
  if (!reading.has('analyte') && !caption.analyte) {
    const [label] = description.reading.analyte ?? [];
    if (label) throw missingColumn(header, label);
    throw new UserError(`The block at ${describeRow(header)} names no compound. Name it, and export again.`);
  }
  if (!caption.fields && !NAME_FIELDS.some((field) => injection.has(field))) {
    const [label = 'Sample Name'] = NAME_FIELDS.flatMap((field) => description.injection[field] ?? []);
    throw missingColumn(header, label);
  }
  return readLong(block, {
    ...caption,
    injection,
    reading,
    applied: description.applied,
    extra,
    details: description.details,
  });
}
