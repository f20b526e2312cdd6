import { INJECTION_ROLES, type LayoutDraft, labelsTaught } from '../../../shared/layout.ts';
import { UserError } from '../../basics/errors.ts';
import { addressOf, cellAt, describeCell, describeRow, type Table } from '../table/cells.ts';
import type { Fields } from '../table/columns.ts';
import type { DraftInjection, InjectionField } from '../table/draft.ts';
import { splitHeading, withUnit } from './heading-units.ts';
import { findLabels, type Labelled } from './labels.ts';
import { isNear, isWhole, quoted } from './match.ts';
import { sheetsFor } from './views.ts';
import { isFigure } from './words.ts';

/** Labels with a value beside each. A balance may add one report after another to the same file. */
export function readReport(layout: LayoutDraft, table: Table): DraftInjection[] {
  return sheetsFor(layout, table).flatMap(({ rows }) => {
    const found = findLabels(rows, labelsTaught(layout), table.delimiter);
    if (!isWhole(found) && !isNear(found)) return [];
    return cutIntoReports(found.matches).map((report) => readOne(layout, report));
  });
}

function cutIntoReports(labels: Labelled[]): [Labelled, ...Labelled[]][] {
  const reports: [Labelled, ...Labelled[]][] = [];
  for (const label of labels) {
    const current = reports.at(-1);
    if (current && label.text !== current[0].text) current.push(label);
    else reports.push([label]);
  }
  return reports;
}

function readOne(layout: LayoutDraft, report: [Labelled, ...Labelled[]]): DraftInjection {
  const { row } = report[0].cell;
  for (const { text } of labelsTaught(layout)) {
    const [first, second] = report.filter((label) => label.text === text);
    if (!first) {
      throw new UserError(
        `The report from ${describeRow(row)} has no ${quoted([text])}. Export it again with that line, or edit the layout.`,
      );
    }
    if (second) {
      throw new UserError(
        `The report has "${text}" in both ${addressOf(first.cell)} and ${addressOf(second.cell)}, and either could be meant. Teach it a label that occurs once.`,
      );
    }
  }

  const amounts = report.filter(({ role }) => role === 'amount');
  checkOneSample(report, amounts);
  const unitCell = report.find(({ role }) => role === 'unit')?.value;
  const problem = report.find((label) => label.problem)?.problem;
  const readings = amounts.map(({ cell, value, unit }) => ({
    analyte: layout.analyte ?? splitHeading(cell.text).label,
    ...withUnit(value, unit ?? unitCell, layout.unit),
    problem,
  }));
  return { row, fields: fieldsBeside(report), applied: layout.applied, readings };
}

/** Reading only the first of several samples side by side would lose the others. */
function checkOneSample(report: Labelled[], amounts: Labelled[]): void {
  const after = ({ value }: Labelled) => cellAt(value.row, value.column + 1);
  const second = report.filter(({ role }) => role === 'sample').map(after)[0];
  const hasAmount = amounts.map(after).some((cell) => cell.column === second?.column && isFigure(cell));
  if (second?.text && hasAmount) {
    throw new UserError(
      `${describeCell(second)} looks like a second sample. Teach the file as a table with a column for each sample.`,
    );
  }
}

export function fieldsBeside(labels: Labelled[]): Fields<InjectionField> {
  const fields: Fields<InjectionField> = {};
  for (const role of INJECTION_ROLES) {
    const label = labels.find((one) => one.role === role);
    if (label) fields[role] = label.value;
  }
  return fields;
}
