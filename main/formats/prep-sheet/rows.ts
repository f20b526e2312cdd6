import { WEIGHT_FIELDS } from '../../../shared/lims/units.ts';
import { PREP_FIELDS } from '../../../shared/prep.ts';
import type { ReadRow } from '../../../shared/prep-sheets.ts';
import { UserError } from '../../basics/errors.ts';
import { alignmentProblem } from '../table/alignment.ts';
import { unlessBlank } from '../table/amounts.ts';
import { STATISTIC } from '../table/asides.ts';
import type { Block } from '../table/blocks.ts';
import { addressOf, type Cell, cellAt, describeCell, type Row } from '../table/cells.ts';
import { fieldsOf } from '../table/columns.ts';
import type { ReadFigure } from '../table/numbers.ts';
import { dilutionLooksOverall, readPrepFigure, reconcile } from './figures.ts';
import type { FigureField, PrepColumns } from './headings.ts';
import { categoriesInTitle, categoriesNamed } from './tests.ts';

export interface PrepBlock extends Block {
  columns: PrepColumns;
}

export const FIGURE_FIELDS = [...PREP_FIELDS, ...WEIGHT_FIELDS];
const LONGEST_NAME = 200;
const OVERALL_DILUTION =
  'The dilutions look like volume ÷ mass, so the mass would apply twice. Name their column "Overall factor", or else give the volume too.';

/** A block's rows that give any figure. Whatever is wrong with one becomes its `problem`. */
export function readRows(
  block: PrepBlock,
  readFigure: ReadFigure,
  isStrayOne: (mass: Cell) => boolean,
): ReadRow[] {
  const titled = categoriesInTitle(block);
  const rows = block.rows.flatMap((row, index): ReadRow | [] => {
    const cells = fieldsOf(row, block.columns);
    const sample = sampleCellOf(row, block.columns);
    const isFilled = (field: FigureField) => unlessBlank(cells[field]) !== undefined;
    if (!FIGURE_FIELDS.some(isFilled) || isAside(sample.text, cells.mass)) return [];

    const problems = [alignmentProblem(block, index), nameProblem(sample), mergeProblem(block, index)];
    if (cells.mass && isStrayOne(cells.mass)) {
      problems.push(`The mass ${describeCell(cells.mass)} looks like a default. If it is real, write "1 g".`);
    }
    function attempt<Value>(read: () => Value): Value | undefined {
      try {
        return read();
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        problems.push(error.message);
        return undefined;
      }
    }
    function figuresOf<Field extends FigureField>(fields: readonly Field[]) {
      const units: Partial<Record<FigureField, Cell>> = { mass: cells.massUnit, volume: cells.volumeUnit };
      const figures: Partial<Record<Field, string>> = {};
      for (const field of fields) {
        const cell = unlessBlank(cells[field]);
        const value =
          cell && attempt(() => readPrepFigure(field, cell, units[field]?.text ?? '', readFigure));
        if (value) figures[field] = value;
      }
      return figures;
    }

    const factors = figuresOf(PREP_FIELDS);
    const weights = figuresOf(WEIGHT_FIELDS);
    const prep = attempt(() => reconcile(factors));
    const test = unlessBlank(cells.test);
    const categories = test ? (attempt(() => categoriesIn(test)) ?? null) : titled;
    const problem = problems.find(Boolean);
    return {
      name: sample.text.slice(0, LONGEST_NAME),
      preparation: unlessBlank(cells.preparation)?.text.slice(0, LONGEST_NAME) ?? null,
      // A row with a problem has no figures, so that nothing further on can use one by mistake.
      ...(problem || !prep ? { prep: {}, weights: {}, problem } : { prep, weights }),
      at: addressOf(sample),
      categories,
    };
  });
  const columnIsOverall = rows.some(({ prep }) => dilutionLooksOverall(prep));
  return rows.map((row) =>
    columnIsOverall && row.prep.dilution ? { ...row, prep: {}, weights: {}, problem: OVERALL_DILUTION } : row,
  );
}

/** The ID, unless the name is that ID with a suffix. */
function sampleCellOf(row: Row, columns: PrepColumns): Cell {
  const { id, sample } = fieldsOf(row, columns);
  const usesName = unlessBlank(sample)
    ?.text.toLowerCase()
    .startsWith(unlessBlank(id)?.text.toLowerCase() ?? '');
  return (usesName ? sample : id) ?? sample ?? cellAt(row, 0);
}

/** A total, a signature line, or a template's spare row with only its usual volume. */
function isAside(name: string, mass: Cell | undefined): boolean {
  if (name === '') return !/^[\d.,]*[1-9]/.test(mass?.text ?? '');
  return STATISTIC.test(name) || name.endsWith(':');
}

function nameProblem(sample: Cell): string | undefined {
  if (sample.text === '') return `Cell ${addressOf(sample)} names no sample. Fill it in.`;
  if (sample.text.length > LONGEST_NAME) return `${describeCell(sample)} is too long for a sample's ID.`;
  return undefined;
}

/** Two dilutions of one sample share a weighing, but two samples do not. */
function mergeProblem({ rows, columns }: PrepBlock, index: number): string | undefined {
  const [above, row] = [rows[index - 1], rows[index]];
  const mass = row && fieldsOf(row, columns).mass;
  if (!above || !row || !mass?.merged) return undefined;
  const stemOf = (one: Row) => sampleCellOf(one, columns).text.replace(/[\s_-]+(\d+x|x\d+)$/i, '');
  if (stemOf(above) === stemOf(row)) return undefined;
  return `The mass ${describeCell(mass)} is merged with another sample's. Give each its own.`;
}

function categoriesIn(test: Cell) {
  const categories = categoriesNamed(test.text);
  if (categories) return categories;
  throw new UserError(
    `The test ${describeCell(test)} is not known. Write its category, such as Cannabinoids or Metals.`,
  );
}
