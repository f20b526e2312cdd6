import { UserError } from '../../basics/errors.ts';
import type { Block } from '../table/blocks.ts';
import { describeCell } from '../table/cells.ts';
import { lastColumnOf } from '../table/columns.ts';
import type { Warn } from '../table/draft.ts';
import { liftUnits } from '../table/unit-row.ts';
import { findPrepColumns, hasFigures, isMassOrVolume, NAME_LABELS, unknownHeadings } from './headings.ts';
import { refuseLookAlike, unexplainedFigures } from './look-alikes.ts';
import type { PrepBlock } from './rows.ts';

/** Finds a block's columns. One of figures that is not read is refused if it may matter, and else warned of. */
export function describeBlock(whole: Block, warn: Warn): PrepBlock {
  const [block, headings] = liftUnits(whole, NAME_LABELS);
  const unknown = unknownHeadings(block.header, headings);
  refuseLookAlike(block, unknown);
  const columns = findPrepColumns(block, headings);

  const [unexplained] = unexplainedFigures(block, unknown);
  if (unexplained && !columns.has('dilution') && !columns.has('overall')) {
    throw new UserError(
      `The figures under ${describeCell(unexplained)} may be dilutions. Name the column "Dilution", or put "Note" in its heading.`,
    );
  }
  for (const heading of unknown) {
    const isPassedOver =
      isMassOrVolume(heading) && hasFigures(block, heading) && heading !== columns.get('mass');
    if (isPassedOver || heading === unexplained) warn(`The column "${heading.text}" was not read.`);
  }

  const volume = columns.get('volume');
  if (volume && !volume.headingUnit && !columns.has('volumeUnit')) {
    warn(`The heading "${volume.text}" has no unit, so a bare number under it is taken as mL.`);
  }
  return { ...block, columns, lastRead: lastColumnOf([...columns.values()]) };
}
