import type { HeadingRole } from '../../../shared/layout.ts';
import { isBlank } from '../table/amounts.ts';
import { describeCell, type Row } from '../table/cells.ts';
import { type Columns, type Fields, fieldsOf } from '../table/columns.ts';
import { dateText } from '../table/dates.ts';
import type { Details, DraftInjection, Warn } from '../table/draft.ts';
import { groupRows } from '../table/grouping.ts';
import { readAs } from '../table/peaks.ts';
import type { TaughtBlock } from './columns.ts';
import { quoted } from './match.ts';

type Cells = Fields<HeadingRole | 'amount'>;

/** Leaves out peaks that have no name, and the rows that add other peaks up, so that each counts once. */
export function peakRows({ rows, layout }: TaughtBlock, columns: Columns<HeadingRole>, warn: Warn): Row[] {
  const groups = new Set<string>();
  const kept = rows.filter((row) => {
    const { peakType, analyte } = fieldsOf(row, columns);
    if (/^unknown$/i.test(peakType?.text ?? '')) return analyte?.text !== '';
    if (layout.readGroups || !/^group$/i.test(peakType?.text ?? '')) return true;
    groups.add(analyte?.text ?? '');
    return false;
  });
  if (groups.size > 0)
    warn(`The group rows of ${quoted([...groups])} were left out, so that each peak counts once.`);
  return kept;
}

/** A peak that was looked for and is missing was not detected. Any other empty amount is no result. */
export function peakDetails({ peakType, amount }: Cells): Details {
  if (!peakType || !amount) return {};
  if (/^found$/i.test(peakType.text) && isBlank(amount)) return { flag: 'uncalibrated' };
  if (!/^missing$/i.test(peakType.text)) return {};
  if (/[1-9]/.test(amount.text) && !amount.text.startsWith('<')) {
    return { problem: `${describeCell(amount)} is the amount of a missing peak. Process the result again.` };
  }
  const isEmpty = isBlank(amount) || /^[0.,]+$/.test(amount.text);
  return isEmpty ? readAs(amount, 'ND') : {};
}

/** Where each processed result has an ID, that says which rows belong together, even two peaks of one name. */
export function gather(rows: DraftInjection[], resultIds: Map<Row, string>): DraftInjection[] {
  if (rows.some(({ row }) => !resultIds.get(row))) return groupRows(rows);
  const results = new Map<string, DraftInjection>();
  for (const draft of rows) {
    const facts = Object.entries(draft.fields).map(([field, cell]) => `${field} ${dateText(cell)}`);
    const key = JSON.stringify([resultIds.get(draft.row), facts.sort()]);
    const result = results.get(key) ?? { ...draft, readings: [] };
    result.readings.push(...draft.readings);
    results.set(key, result);
  }
  return [...results.values()];
}
