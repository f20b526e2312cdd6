import { type Worklist, worklistPlanSchema } from '../../../shared/contract/worklist.ts';
import { localDay } from '../../../shared/days.ts';
import { UserError } from '../../basics/errors.ts';
import type { Row } from '../../spreadsheets/cells.ts';
import { csvLines } from '../../spreadsheets/csv.ts';
import { xlsxFile } from '../../spreadsheets/xlsx.ts';
import { getInstrument } from '../../store/instruments.ts';
import { getPreference, setPreference } from '../../store/preferences.ts';
import type { Store } from '../../store/store.ts';
import { requiredChecks, sequenceOf } from './sequence.ts';

// There is no dilution column: software that applied it would count the suffix's factor a second time.
const HEADINGS = ['Position', 'Sample Name', 'Sample Type', 'Description'];

function lastPlan(instrumentId: number) {
  return { name: `worklist-plan ${instrumentId}`, schema: worklistPlanSchema };
}

export function worklistSettings(store: Store, instrumentId: number) {
  return {
    plan: getPreference(store, lastPlan(instrumentId)) ?? worklistPlanSchema.parse({}),
    required: requiredChecks(getInstrument(store, instrumentId).settings),
  };
}

export async function exportWorklist(store: Store, worklist: Worklist): Promise<File> {
  const { instrumentId, plan } = worklist;
  const sequence = sequenceOf(store, worklist);
  const rows = [
    HEADINGS,
    ...sequence.map(({ name, type, description }, at) => [at + 1, name, type, description]),
  ];
  const instrument = getInstrument(store, instrumentId).settings.name.replace(/[^\p{L}\p{N}]+/gu, '-');
  const fileName = `worklist-${instrument}-${localDay(new Date())}.${plan.format}`;

  const altered = plan.format === 'csv' && sequence.find(({ name }) => !survivesCsv(name));
  if (altered) {
    throw new UserError(
      `A spreadsheet would run "${altered.name}" as a formula, so a CSV file cannot hold it unchanged. Choose Excel.`,
    );
  }
  setPreference(store, lastPlan(instrumentId), plan);
  return plan.format === 'csv'
    ? new File([csvText(rows)], fileName, { type: 'text/csv' })
    : xlsxFile(fileName, [{ name: 'Worklist', rows, widths: [9, 32, 13, 48] }]);
}

/** Older software reads a byte order mark as part of the first heading, and plain ASCII needs none. */
function csvText(rows: Row[]): string {
  const [mark, ...lines] = csvLines(rows);
  const text = lines.join('');
  return /\P{ASCII}/u.test(text) ? mark + text : text;
}

function survivesCsv(name: string): boolean {
  const apostrophesIn = (text: string) => text.split("'").length;
  return apostrophesIn(csvText([[name]])) === apostrophesIn(name);
}
