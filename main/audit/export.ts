import { setImmediate as letOthersRun } from 'node:timers/promises';
import { changesOf, describeChange } from '../../shared/audit-changes.ts';
import type { AuditFilter, AuditFormat, AuditLine } from '../../shared/contract/audit.ts';
import { UserError } from '../basics/errors.ts';
import { timeForName } from '../data-folder/backup-files.ts';
import type { Row } from '../spreadsheets/cells.ts';
import { csvFile } from '../spreadsheets/csv.ts';
import { xlsxFile } from '../spreadsheets/xlsx.ts';
import type { Store } from '../store/store.ts';
import { stretchesOf } from './search.ts';

/** For a file that is made in memory. */
const MOST_ENTRIES = 20_000;

const COLUMNS: { heading: string; width: number; cell(line: AuditLine): Row[number] }[] = [
  { heading: 'Entry', width: 8, cell: ({ id }) => id },
  { heading: 'When (UTC)', width: 25, cell: ({ at }) => at },
  { heading: 'Who', width: 18, cell: ({ actor }) => actor },
  { heading: 'About', width: 30, cell: ({ about }) => about },
  { heading: 'What', width: 50, cell: ({ summary }) => summary },
  { heading: 'Changes', width: 50, cell: (line) => changesOf(line).map(describeChange).join('\n') },
  { heading: 'Subject', width: 14, cell: ({ subject }) => subject },
  { heading: 'Before', width: 30, cell: ({ before }) => before },
  { heading: 'After', width: 30, cell: ({ after }) => after },
  { heading: 'Hash', width: 66, cell: ({ hash }) => hash },
];
const HEADINGS = COLUMNS.map(({ heading }) => heading);

/** The headings, then a row for each entry that fits, however many there are. */
export function* auditRows(store: Store, filter: AuditFilter): Generator<Row> {
  yield HEADINGS;
  for (const lines of stretchesOf(store, filter)) yield* lines.map(rowOf);
}

export async function auditFile(store: Store, filter: AuditFilter, format: AuditFormat): Promise<File> {
  const rows: Row[] = [];
  for (const lines of stretchesOf(store, filter)) {
    if (rows.length + lines.length > MOST_ENTRIES) {
      throw new UserError(
        `There are more than ${MOST_ENTRIES.toLocaleString('en')} entries to export. Narrow the dates, or run "assay-bridge audit export" with a .csv file, which takes any number.`,
      );
    }
    rows.push(...lines.map(rowOf));
    await letOthersRun();
  }

  const name = `assay-bridge-audit-${timeForName(new Date().toISOString())}.${format}`;
  if (format === 'csv') return csvFile(name, [HEADINGS, ...rows]);
  const widths = COLUMNS.map(({ width }) => width);
  return xlsxFile(name, [{ name: 'Audit trail', rows: [HEADINGS, ...rows], widths }]);
}

function rowOf(line: AuditLine): Row {
  return COLUMNS.map(({ cell }) => cell(line));
}
