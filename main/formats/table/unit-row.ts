import { UserError } from '../../basics/errors.ts';
import type { Block } from './blocks.ts';
import { cellAt, describeCell, textAt } from './cells.ts';
import { type Heading, headingsOf, isLabel } from './columns.ts';
import { isUnit, sameUnit, withoutBrackets } from './units.ts';

/** Moves a row of units from under the headings into them. */
export function liftUnits(block: Block, nameLabels: string[]): [Block, Heading[]] {
  const headings = headingsOf(block.header);
  const [first, ...rows] = block.rows;
  const unitAt = (column: number) => withoutBrackets(textAt(first, column)).replace(/^-+$/, '');
  const units = headings.map(({ column }) => unitAt(column));
  const hasName = headings.some(({ key, column }) => isLabel(key, ...nameLabels) && unitAt(column));
  if (hasName || !units.some(isUnit) || units.some((unit) => /^[-<>]?[\d.,]/.test(unit)))
    return [block, headings];

  const withUnits = headings.map((heading, index) => {
    const unit = units[index];
    if (!first || !unit) return heading;
    if (heading.headingUnit && !sameUnit(heading.headingUnit, unit)) {
      throw new UserError(
        `The unit ${describeCell(cellAt(first, heading.column))} is not its heading's. Correct one of them.`,
      );
    }
    return { ...heading, headingUnit: unit };
  });
  return [{ ...block, rows }, withUnits];
}
