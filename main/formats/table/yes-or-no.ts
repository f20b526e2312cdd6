import { type Cell, codeIn } from './cells.ts';

// A workbook saved as text spells its booleans in the PC's language.
const YES = /^(true|vrai|wahr|verdadero|verdadeiro|vero|waar|yes|y|x|1)$/i;
const NO = /^(false|faux|falsch|falso|onwaar|no|n|0)$/i;

export function saysYes(cell: Cell | undefined): boolean {
  return cell !== undefined && YES.test(codeIn(cell));
}

/** An empty cell says neither. */
export function saysNo(cell: Cell | undefined): boolean {
  return cell !== undefined && NO.test(codeIn(cell));
}
