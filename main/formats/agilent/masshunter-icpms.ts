import { UserError } from '../../basics/errors.ts';
import { type Block, findBlocks } from '../table/blocks.ts';
import { describeCell, filledCells, type Row } from '../table/cells.ts';
import { findColumns, headingsOf, isLabel, missingColumn } from '../table/columns.ts';
import type { DraftInjection, Format, Warn } from '../table/draft.ts';
import { hasRow, rowWith, rowWithText } from '../table/row-tests.ts';
import { sameUnit } from '../table/units.ts';
import { type AmountColumn, readWide } from '../table/wide.ts';
import { isLimsHeader, readLimsExport } from './masshunter-icpms-lims.ts';

const INJECTION = {
  sample: ['Sample Name'],
  dataFile: ['Data File'],
  type: ['Type'],
  date: ['Acq. Date-Time'],
  rejected: ['Rjct'],
  dilution: ['Total Dil.'],
};

/** `75  As  [ He ]`, `75 -> 91  As  [ O2 ]` or `206  [Pb]  [ He ]`. */
const ISOTOPE = /^\d{1,3}( *-> *\d{1,3})? +\[?[a-z]{1,2}\]?( *[([]|$)/i;

const isLabelRow = rowWithText(ISOTOPE);
const isHeader = rowWith(['Conc.', 'Meas. Conc.', 'CPS']);

/** The batch table has a row of isotopes, each over the first of its columns, then a row of headings. */
export const massHunterIcpMs: Format = {
  id: 'agilent-masshunter-icpms',
  name: 'Agilent MassHunter ICP-MS table',
  conventions: {
    overRange: /^OR$/i,
    // The unspiked sample that a spike or a duplicate is compared with.
    types: [
      ['sample', /^(spike|all|dup) ?ref$/i],
      ['qc', /^(ics-?a?b?|ll[ic]cv|msd?|lfmd?)$/i],
    ],
  },
  recognises: (table) =>
    hasRow(table, isLabelRow, (_, index, rows) => isHeader(rows[index + 1])) || hasRow(table, isLimsHeader),
  read: (table, warn) =>
    hasRow(table, isLimsHeader)
      ? readLimsExport(table, warn)
      : findBlocks(table, { isHeader, isCaption: opensBlock }, warn).flatMap((block) =>
          readBatch(block, warn),
        ),
};

function opensBlock(row: Row, next: Row | undefined): boolean {
  return next !== undefined && isLabelRow(row) && isHeader(next);
}

function readBatch(block: Block, warn: Warn): DraftInjection[] {
  const { header, above } = block;
  const headings = headingsOf(header);
  const injection = findColumns(headings, INJECTION);
  if (!injection.has('sample') && !injection.has('dataFile')) throw missingColumn(header, 'Sample Name');

  const includesDilution = rowWith(['Conc.'])(header);
  const groups = above[0] && isLabelRow(above[0]) ? filledCells(above[0]) : [];
  const labels = groups.filter(({ text }) => !isLabel(text, 'Sample'));
  const orphan = headings.find(
    ({ text, column }) => /^(Meas\. )?Conc\./i.test(text) && column < (labels[0]?.column ?? Infinity),
  );
  if (orphan)
    throw new UserError(
      `The heading ${describeCell(orphan)} has no element above it. Export the file again.`,
    );

  const amounts = labels.flatMap(({ text: analyte, column: labelColumn }, index): AmountColumn[] => {
    const end = labels[index + 1]?.column ?? Infinity;
    const group = headings.filter(({ column }) => column >= labelColumn && column < end);
    const columns = findColumns(group, { diluted: ['Conc.'], measured: ['Meas. Conc.'] });
    const amount = columns.get(includesDilution ? 'diluted' : 'measured');
    const internalStandard = /\( *ISTD *\)/i.test(analyte);
    if (!amount && !internalStandard) {
      if (ISOTOPE.test(analyte)) warn(`"${analyte}" has no "Conc." column, and was not read.`);
      return [];
    }
    const unit = amount?.headingUnit;
    // Without "Total Dil.", only the ratio of the two concentrations shows what is in the amount.
    const showsFactor =
      !injection.has('dilution') && sameUnit(columns.get('measured')?.headingUnit ?? '', unit ?? '');
    const others: AmountColumn['others'] = internalStandard
      ? findColumns(group, { response: ['CPS', 'ISTD Recovery %'] })
      : findColumns(group, { beforeFactors: showsFactor ? ['Meas. Conc.'] : [] });
    return [{ analyte, column: amount?.column ?? null, labelColumn, unit, internalStandard, others }];
  });
  if (amounts.every((amount) => amount.internalStandard)) {
    throw new UserError(
      'This MassHunter batch table has counts but no concentrations. Export it again with the "Conc." column of each element.',
    );
  }
  return readWide(block, { injection, amounts, applied: { dilution: includesDilution } });
}
