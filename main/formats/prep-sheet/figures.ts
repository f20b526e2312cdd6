import { decimal, toPlain } from '../../../shared/decimal.ts';
import type { Prep } from '../../../shared/prep.ts';
import { UserError } from '../../basics/errors.ts';
import { type Cell, describeCell } from '../table/cells.ts';
import type { Figure, ReadFigure } from '../table/numbers.ts';
import { gramsIn, millilitresIn } from '../table/units.ts';
import type { FigureField } from './headings.ts';

interface Rule {
  name: string;
  form: string;
  scaleOf(unit: string): string | undefined;
  needsUnit?: true;
}

const only = (units: RegExp) => (unit: string) => (units.test(unit) ? '1' : undefined);
const WEIGHED = { form: 'in g, mg or kg', scaleOf: gramsIn, needsUnit: true } as const;
const COUNTED = { form: 'such as 2', scaleOf: only(/^(#|n|count|pcs|pieces?|units?|servings?)$/i) };

const RULES: Record<FigureField, Rule> = {
  mass: { name: 'mass', ...WEIGHED },
  volume: { name: 'volume', form: 'in mL, µL or L', scaleOf: millilitresIn },
  dilution: { name: 'dilution', form: 'such as 20', scaleOf: only(/^(x|×|-?fold|factor|df)$/i) },
  overall: { name: 'overall factor', form: 'in mL/g', scaleOf: only(/^(x|×|ml ?\/ ?g|l ?\/ ?kg)$/i) },
  unit_weight: { name: 'unit weight', ...WEIGHED },
  ml_weight: { name: 'density', form: 'in g/mL', scaleOf: only(/^(g( ?\/ ?(ml|cc|cm[3³]))?|kg ?\/ ?l)$/i) },
  units_per_serving: { name: 'number of units', ...COUNTED },
  servings_per_container: { name: 'number of servings', ...COUNTED },
};

/** The fifteen digits that a spreadsheet shows. Beyond them, a formula's result is binary noise. */
const SPREADSHEET_DIGITS = 15;
const SMALLEST = '1e-9';
const LEAST_EXTRACT_ML = '0.15';
const LARGEST = '1e12';
const UNDILUTED = /^(neat|none|undiluted|no dilution)$/i;
const BEFORE_DILUTION = /^([x×] ?|1 ?(in|\/) ?)(?=\d)/i;
/** A dilution that is made up by pipette, such as 12.5, has no more. */
const ROUND_FIGURES = 3;
const ROUNDING_ALLOWED = '0.005';

/** A cell's figure in grams, millilitres or as a plain factor. Throws a `UserError` that says what is wrong. */
export function readPrepFigure(
  field: FigureField,
  cell: Cell,
  unitBeside: string,
  readFigure: ReadFigure,
): string {
  const { name, form, scaleOf, needsUnit } = RULES[field];
  const fault = (why: string) => new UserError(`The ${name} ${describeCell(cell)} ${why}`);
  const figure = figureIn(field === 'dilution' ? asFactor(cell) : cell, readFigure, fault);
  const units = [cell.headingUnit, unitBeside, figure?.suffix].flatMap((unit) => unit || []);
  const [scale, other] = new Set(units.length > 0 ? units.map(scaleOf) : ['1']);

  const isKnown = figure && !figure.bound && scale && units.every(scaleOf);
  const value = isKnown && decimal(figure.value).times(scale).toSignificantDigits(SPREADSHEET_DIGITS);
  if (!value || value.lt(SMALLEST) || value.gt(LARGEST)) {
    throw fault(`is not a number above zero ${form}. Correct the cell or its heading.`);
  }
  if (other) throw fault(`is given both in ${units.join(' and in ')}. Correct one of them.`);
  if (needsUnit && units.length === 0) throw fault('has no unit. Put it in the heading, as in (g) or (mg).');
  if (field === 'dilution' && value.lt(1)) {
    throw fault('is under 1. Write 20 for 1 in 20, and give a concentrated extract its final volume.');
  }
  if (field === 'volume' && value.lt(LEAST_EXTRACT_ML)) {
    throw fault("is as small as an injection's. Give the volume of the whole extract.");
  }
  return toPlain(value);
}

function asFactor(cell: Cell): Cell {
  return { ...cell, text: UNDILUTED.test(cell.text) ? '1' : cell.text.replace(BEFORE_DILUTION, '') };
}

function figureIn(cell: Cell, readFigure: ReadFigure, fault: (why: string) => Error): Figure | null {
  try {
    return readFigure(cell);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    throw fault(
      'could hold a decimal mark or a thousands separator. Set the decimal mark, or add a digit after it.',
    );
  }
}

/** Leaves each factor to apply once, where a row has an overall factor. */
export function reconcile(prep: Prep): Prep {
  const { overall, ...parts } = prep;
  const { mass, volume, dilution = '1' } = parts;
  const perGram = mass && volume ? decimal(volume).dividedBy(mass) : null;
  const isNear = (figure: string, exact: string) =>
    decimal(figure)
      .minus(exact)
      .abs()
      .lte(decimal(exact).times(ROUNDING_ALLOWED).plus(halfLastPlace(figure)));

  if (!overall) return prep;
  if (perGram) {
    const exact = toPlain(perGram.times(dilution).toSignificantDigits(6));
    // The parts are the more exact, since a sheet shows its overall factor rounded.
    if (isNear(overall, exact)) return { ...parts, dilution };
    throw new UserError(
      `The overall factor ${overall} is not volume × dilution ÷ mass, which is ${exact}. Correct one of them.`,
    );
  }
  if (decimal(dilution).eq(1)) return { overall };
  throw new UserError(
    `The overall factor ${overall} may or may not include the dilution of ${dilution}. Give only one of them.`,
  );
}

/** Digestion logs call volume ÷ mass the dilution, and with the mass beside it both would apply. */
export function dilutionLooksOverall({ mass, volume, dilution }: Prep): boolean {
  if (!mass || !dilution || decimal(dilution).isInteger()) return false;
  const places = decimal(dilution).decimalPlaces();
  if (!volume) return decimal(dilution).precision() > ROUND_FIGURES;
  return decimal(volume).dividedBy(mass).toDecimalPlaces(places).eq(dilution);
}

function halfLastPlace(figure: string) {
  return decimal(10).pow(-decimal(figure).decimalPlaces()).dividedBy(2);
}
