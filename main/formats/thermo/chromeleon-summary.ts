import { UserError } from '../../basics/errors.ts';
import { alignmentProblem } from '../table/alignment.ts';
import { hasFigure, isBlank } from '../table/amounts.ts';
import type { Block } from '../table/blocks.ts';
import { cellAt, describeCell, type Row, type Table, textAt } from '../table/cells.ts';
import { findColumns, type Heading, headingsOf, isLabel } from '../table/columns.ts';
import type { DraftInjection, InjectionField } from '../table/draft.ts';
import { createOccurrenceKeys, mergeViews } from '../table/repeats.ts';
import { hasRow, rowWith, where } from '../table/row-tests.ts';
import { cutAt } from '../table/sections.ts';
import { type AmountColumn, readWide } from '../table/wide.ts';
import { INJECTION, isChannel, subheadingAt } from './chromeleon-columns.ts';
import { isPeakHeader, opensInjection } from './chromeleon-injection.ts';

const NUMBER = ['No.', 'Inj. No.', 'Inj.', 'Sample No.'];
const QUANTITIES = ['Amount', 'Area', 'Height', 'Rel.Area', 'Rel.Amount'];
const MOST_SUBHEADINGS = 3;
const FOOTER = /^(sum|total|average|minimum|maximum|(rel\.? ?)?(std|standard)\.? ?dev(iation)?)\.?:?$/i;

const hasLabels = rowWith(INJECTION.sample, QUANTITIES);
const isHeader = where(hasLabels, (row) => !isPeakHeader(row));

/** One of the tables that stand side by side under a row of headings. */
interface Summary {
  block: Block;
  headings: Heading[];
  subheadings: Row[];
  number: Heading | undefined;
}

/** The headings are common ones. What marks a summary is the rows of channels and compounds under them. */
export const hasSummary = (table: Table) => hasRow(table, isHeader, opensSummary);

function opensSummary(row: Row, index: number, rows: Row[]): boolean {
  if (!isHeader(row)) return false;
  const headings = headingsOf(row);
  const subheadings = subheadingsIn(rows.slice(index + 1, index + 1 + MOST_SUBHEADINGS), headings);
  const texts = headings
    .filter(({ key }) => isLabel(key, ...QUANTITIES))
    .flatMap(({ column }) => subheadings.map((below) => textAt(below, column)));
  if (texts.some((text) => /^-?[\d.,]+$/.test(text))) return false;
  const hasChannel = texts.some(isChannel);
  return hasChannel || (subheadings.length > 1 && isLabel(headings[0]?.text ?? '', ...NUMBER));
}

function subheadingsIn(rows: Row[], headings: Heading[]): Row[] {
  const names = headings.filter(({ key }) => isLabel(key, ...NUMBER, ...INJECTION.sample));
  const top = rows.slice(0, MOST_SUBHEADINGS);
  const isName = (text: string) => text !== '' && !isLabel(text, 'No.', 'Selected Peak');
  const end = top.findIndex((row) => names.some(({ column }) => isName(textAt(row, column))));
  return end < 0 ? top : top.slice(0, end);
}

export function readSummaries({ sheets, delimiter }: Table): DraftInjection[] {
  const summaries = sheets
    .flatMap(({ rows }) => cutAt(rows, (row) => isHeader(row) || isPeakHeader(row) || opensInjection(row)))
    .flatMap(([header, ...rows]) =>
      header && opensSummary(header, -1, rows) ? sideBySide({ above: [], header, rows, delimiter }) : [],
    )
    .filter(({ headings }) => headings.some(({ key }) => key === 'amount'));
  // The calibration sheet repeats the standards, without their numbers in the sequence.
  const isNumbered = summaries.some(({ number }) => number);
  const wanted = summaries.filter(({ number, block }) => number || !isNumbered || !isCalibration(block));

  const label = createLabeller(wanted);
  const keys = new Map<DraftInjection, string>();
  for (const summary of wanted) {
    const keyOf = createOccurrenceKeys();
    for (const view of readSummary(summary, label)) {
      const number = summary.number ? textAt(view.row, summary.number.column) : '';
      keys.set(view, keyOf(`${number} ${view.fields.sample?.text}`));
    }
  }
  return mergeViews([...keys.keys()], (view) => keys.get(view) ?? '');
}

function isCalibration({ header }: Block): boolean {
  return /calib/i.test(header.sheet ?? '');
}

function sideBySide(block: Block): Summary[] {
  const all = headingsOf(block.header);
  const subheadings = subheadingsIn(block.rows, all);
  const repeatsOf = (labels: string[]) => {
    const first = all.find(({ key }) => isLabel(key, ...labels));
    return all.flatMap(({ key }, index) => (key === first?.key ? [index] : []));
  };
  const [numbers, names] = [repeatsOf(NUMBER), repeatsOf(INJECTION.sample)];
  const starts = numbers.length >= names.length ? numbers : names;
  return starts.map((start, nth) => {
    const headings = all.slice(nth === 0 ? 0 : start, starts[nth + 1]);
    const number = [...headings, ...all].find(({ key }) => isLabel(key, ...NUMBER));
    return { block: { ...block, rows: block.rows.slice(subheadings.length) }, headings, subheadings, number };
  });
}

function columnsUnder(key: string, { headings, subheadings }: Summary) {
  return headings
    .filter((heading) => heading.key === key)
    .map((heading) => ({ heading, ...subheadingAt(subheadings, heading.column) }));
}

type Labeller = (compound: string, channel: string | undefined) => string;

/** A compound that is reported from several channels has the channel in its label, for the lab to pick one. */
function createLabeller(summaries: Summary[]): Labeller {
  const columns = summaries.flatMap((summary) => columnsUnder('amount', summary));
  return (compound, channel) => {
    const hasRival = columns.some((other) => other.compound === compound && other.channel !== channel);
    return hasRival && channel ? `${compound} (${channel})` : compound;
  };
}

function readSummary(summary: Summary, label: Labeller): DraftInjection[] {
  const { block, headings, number } = summary;
  // A "Type" with a compound under it is the peak's, such as "BMB".
  const peakTypes = columnsUnder('type', summary).flatMap(({ heading, compound }) =>
    compound ? [heading] : [],
  );
  const own = headings.filter((heading) => !peakTypes.includes(heading));
  const injection = findColumns<InjectionField>(own, INJECTION);
  const name = injection.get('sample')?.column ?? 0;
  const responses = [...columnsUnder('area', summary), ...columnsUnder('height', summary)];
  const amountColumns = columnsUnder('amount', summary);
  const isInjection = (row: Row) =>
    (number && hasFigure(cellAt(row, number.column))) ||
    (!FOOTER.test(textAt(row, name)) &&
      textAt(row, name) !== '' &&
      amountColumns.some(({ heading }) => textAt(row, heading.column)));
  // A row that lacks a cell may look like none, and must be kept to be held.
  const isDamaged = (row: Row, index: number) =>
    !row.unfinished && !FOOTER.test(textAt(row, name)) && alignmentProblem(block, index);
  const rows = block.rows.filter((row, index) => isInjection(row) || isDamaged(row, index));

  const amounts = amountColumns.flatMap(({ heading, unit, channel, compound }): AmountColumn[] => {
    const { column } = heading;
    if (!compound) {
      if (rows.every((row) => isBlank(cellAt(row, column)))) return [];
      throw new UserError(
        `The heading ${describeCell(heading)} has no compound under it. Export the report with the peak's name in its headings.`,
      );
    }
    const response = responses.find((other) => other.compound === compound && other.channel === channel);
    const others: AmountColumn['others'] = new Map(response && [['response', response.heading]]);
    const analyte = label(compound, channel);
    const stated = unit ?? heading.headingUnit;
    return [{ analyte, column, labelColumn: column, unit: stated, internalStandard: false, others }];
  });
  return readWide({ ...block, rows }, { injection, amounts, applied: {} });
}
