import {
  faultOfLayout,
  type LayoutDraft,
  LONGEST_LABEL,
  layoutDraftSchema,
  ROLES,
  type Role,
  type Shape,
  shapeSchema,
} from '../../../shared/layout.ts';
import { UserError } from '../../basics/errors.ts';
import { type Cell, cellAt, filledCells, type Row, type Table } from '../table/cells.ts';
import { dateText } from '../table/dates.ts';
import { openTables } from '../table/open.ts';
import { kindOfType } from '../table/sample-type.ts';
import { bestFit, misfitOf, tablesFor } from './fit.ts';
import { splitHeading } from './heading-units.ts';
import { readFit } from './index.ts';
import { findLabels, labelCells } from './labels.ts';
import { transposed } from './views.ts';
import {
  changesMeaning,
  isAmount,
  isFigure,
  keyOf,
  SOLE_ANALYTES,
  USUAL_HEADINGS,
  usualRole,
} from './words.ts';

export interface GuessOptions {
  shape?: Shape;
  sheet?: string;
}

/** A heading or label, with what stands under or beside it. */
interface Column {
  text: string;
  values: Cell[];
}

const SHEETS_TRIED = 8;
const ROWS_TRIED = 200;
const HEADERS_TRIED = 40;
const MOST_CELLS_IN_REPORT_ROW = 6;
const LIKE_AN_ID = /\d{3}|[-_.]\d/;
const NO_ANALYTE =
  /^(#|no|nr|row|line|index|vial|position|rt|batch|total.*|temp.*|.*time|.*weight)$|area|height|counts|cps|intensity/;

/** A first layout to correct: each shape is tried, and the one that reads best is offered. */
export function guessLayout(bytes: Uint8Array, { shape, sheet }: GuessOptions): LayoutDraft {
  const tables = [...openTables(bytes)];
  let best = { score: 0, layout: layoutDraftSchema.parse({ shape: shape ?? 'long', sheet }) };
  for (const tried of shape ? [shape] : shapeSchema.options) {
    for (const table of tablesFor({ shape: tried }, tables)) {
      const sheets = table.sheets.filter(({ name }) => !sheet || name === sheet).slice(0, SHEETS_TRIED);
      const isOneOfSeveral = table.sheets.filter(({ rows }) => rows.length > 0).length > 1;
      for (const { name, rows } of sheets) {
        const top = rows.slice(0, ROWS_TRIED);
        const guessed = tried === 'report' ? guessReport(top, table.delimiter) : guessTable(tried, top);
        // A lone sheet is often named after its file or its day, so its name is no part of the format.
        const layout = { ...guessed, sheet: isOneOfSeveral && name ? name : undefined };
        const score = scoreOf(layout, { delimiter: table.delimiter, sheets: [{ name, rows: top }] });
        if (score > best.score) best = { score, layout };
      }
    }
  }
  // A factor or a unit is left out only on a person's word.
  return { ...best.layout, ignored: best.layout.ignored.filter((text) => !changesMeaning(text)) };
}

function guessTable(shape: Shape, source: Row[]): LayoutDraft {
  const rows = shape === 'transposed' ? transposed(source).rows : source;
  const index = likeliestHeadings(rows);
  const header = rows[index];
  const layout = layoutDraftSchema.parse({ shape });
  if (!header) return layout;

  const under = (column: number) =>
    rows
      .slice(index + 1)
      .map((row) => cellAt(row, column))
      .filter(({ text }) => text !== '');
  const headings = filledCells(header).filter(({ text }) => text.length <= LONGEST_LABEL);
  const columns = headings
    .map(({ text, column }) => ({ text, values: under(column) }))
    // A transposed table's titles stand among its headings.
    .filter(({ values }) => shape !== 'transposed' || values.length > 0);
  const roles = rolesOf(columns);
  layout.headings = textsOf(roles, ROLES[shape].headings);

  const captions = rolesOf(shape === 'transposed' ? [] : labelledIn(rows.slice(0, index), null));
  if (!roles.has('sample') && captions.has('sample')) layout.beside.sample = captions.get('sample');
  else if (shape !== 'long' && !roles.has('sample')) {
    const first = headings[0]?.column ?? 0;
    const names =
      first > 0 && under(first - 1).length > 0 ? '' : (columns.find(holdsIds) ?? columns[0])?.text;
    if (names !== undefined) layout.headings.sample = names;
  }

  const others = columns.filter(({ text }) => !Object.values(layout.headings).includes(text));
  const amount = roles.get('amount');
  if (shape === 'long') {
    const [figures, rival] = analytesAmong(others);
    const sole = soleAmount(others, amount ?? (rival ? undefined : figures), roles.has('analyte'));
    return { ...layout, ...sole, ignored: namesExcept(others, sole.amounts) };
  }
  const analytesAbove = others.filter(({ text }) => text === amount).length > 1 || undefined;
  const amounts = analytesAbove && amount ? [amount] : analytesAmong(others);
  return { ...layout, amounts, analytesAbove, ignored: namesExcept(others, amounts) };
}

function namesExcept(columns: Column[], amounts: string[]): string[] {
  return [...new Set(columns.map(({ text }) => text))].filter((text) => !amounts.includes(text));
}

function guessReport(rows: Row[], delimiter: string | null): LayoutDraft {
  const labels = labelledIn(
    rows.filter((row) => filledCells(row).length <= MOST_CELLS_IN_REPORT_ROW),
    delimiter,
  );
  const roles = rolesOf(labels);
  const layout = layoutDraftSchema.parse({ shape: 'report' });
  layout.beside = textsOf(roles, ROLES.report.beside);

  const sole = soleAmount(labels, roles.get('amount'), false);
  const inPercentMoisture = labels.some(({ values }) => values.some(({ text }) => /% ?MC$/i.test(text)));
  if (sole.amounts.length > 0)
    return { ...layout, ...(inPercentMoisture && { analyte: 'Moisture' }), ...sole };
  return { ...layout, amounts: analytesAmong(labels) };
}

/** The row with the most words, and above all the most usual ones, that has figures under it. */
function likeliestHeadings(rows: Row[]): number {
  const scores = rows.slice(0, HEADERS_TRIED).map((row, index) => {
    const words = filledCells(row).filter((cell) => !isAmount(cell));
    const under = rows.slice(index + 1, index + 4);
    const hasFigures = words.some(({ column }) => under.some(({ cells }) => isFigure(cells[column])));
    return hasFigures ? words.length + 2 * words.filter(({ text }) => usualRole(text)).length : 0;
  });
  const highest = Math.max(0, ...scores);
  return highest > 0 ? scores.indexOf(highest) : -1;
}

function labelledIn(rows: Row[], delimiter: string | null): Column[] {
  const texts = rows
    .flatMap((row) => labelCells(row, delimiter))
    .filter((cell) => !isAmount(cell) && cell.text.length <= LONGEST_LABEL)
    .map(({ text }) => text);
  const taught = [...new Set(texts)].map((text) => ({ role: 'amount' as const, text }));
  return findLabels(rows, taught, delimiter)
    .matches.filter(({ value }) => value.text !== '')
    .map(({ text, value }) => ({ text, values: [value] }));
}

function rolesOf(columns: Column[]): Map<Role, string> {
  const roles = new Map<Role, string>();
  const keyed = columns.map((column) => ({ ...column, key: keyOf(column.text) }));
  for (const [role, pattern] of USUAL_HEADINGS) {
    const isFree = ({ text }: Column) => ![...roles.values()].includes(text);
    const column = keyed.find((one) => pattern.test(one.key) && isFree(one) && suits(role, one.values));
    if (column && !roles.has(role)) roles.set(role, column.text);
  }
  return roles;
}

function textsOf(found: Map<Role, string>, allowed: readonly Role[]): Record<string, string> {
  return Object.fromEntries([...found].filter(([role]) => allowed.includes(role)));
}

function holdsIds({ text, values }: Column): boolean {
  const isId = (cell: Cell) => LIKE_AN_ID.test(cell.text) && !isAmount(cell);
  return !usualRole(text) && values.filter(isId).length * 2 > values.length;
}

/** A type is as often "Flower" as "Blank", and a time may be a retention time. */
function suits(role: Role, values: Cell[]): boolean {
  if (role === 'type') return values.some(({ text }) => kindOfType(text));
  if (role === 'time') return values.some((cell) => dateText(cell).includes(':'));
  return role !== 'amount' || values.some(isAmount);
}

/** The one column of amounts, and the analyte that it is where no other column says. */
function soleAmount(columns: Column[], usual: string | undefined, hasAnalytes: boolean) {
  for (const { analyte, unit, pattern } of hasAnalytes ? [] : SOLE_ANALYTES) {
    const column = columns.find(({ text, values }) => pattern.test(keyOf(text)) && values.some(isAmount));
    if (column)
      return { amounts: [column.text], analyte, unit: splitHeading(column.text).unit ? undefined : unit };
  }
  return { amounts: usual ? [usual] : [] };
}

function analytesAmong(columns: Column[]): string[] {
  const analytes = columns.filter(
    ({ text, values }) =>
      !usualRole(text) &&
      !changesMeaning(text) &&
      !NO_ANALYTE.test(keyOf(text)) &&
      values.some(isAmount) &&
      values.filter(isAmount).length * 2 >= values.length,
  );
  return [...new Set(analytes.map(({ text }) => text))];
}

/** Higher for a layout that reads cleanly, with samples that look like IDs and analytes that do not. */
function scoreOf(layout: LayoutDraft, table: Table): number {
  const known = Object.values({ ...layout.headings, ...layout.beside }).filter(Boolean).length;
  const isSpecific = layout.analyte !== undefined || layout.headings.analyte !== undefined;
  const start = Math.min(known, 5) / 5 + (isSpecific ? 2 : 0);
  const passesOverAnalytes = layout.ignored.some(
    (text) => keyOf(text) !== 'name' && usualRole(text) === 'analyte',
  );
  if (passesOverAnalytes && !isSpecific) return start;
  const fit = faultOfLayout(layout) ? undefined : bestFit(layout, [table]);
  if (!fit || misfitOf(fit)) return start;
  try {
    const { injections } = readFit(fit, '', { decimalMark: 'point' });
    const readings = injections.flatMap((injection) => injection.readings);
    return (
      start +
      4 * shareOf(readings, ({ problem }) => !problem) +
      2 * shareOf(injections, ({ sample }) => LIKE_AN_ID.test(sample)) +
      2 * shareOf(readings, ({ analyte }) => !/\d{4}/.test(analyte))
    );
  } catch (error) {
    if (error instanceof UserError) return start;
    throw error;
  }
}

function shareOf<Item>(items: Item[], test: (item: Item) => boolean): number {
  return items.filter(test).length / items.length;
}
