import { unlessBlank } from '../table/amounts.ts';
import { type Cell, cellAt, type Row } from '../table/cells.ts';
import { isUnit } from '../table/units.ts';

export const INJECTION = {
  sample: ['Injection Name', 'Sample Name', 'Name'],
  sampleId: ['Sample ID', 'LIMS ID'],
  type: ['Injection Type', 'Sample Type', 'Type'],
  date: ['Injection Date/Time', 'Inj. Date / Time', 'Inject Time', 'Injection Time', 'Recording Time'],
  dilution: ['Dilution Factor', 'Dil.Fac.', 'Dilution'],
  mass: ['Sample Weight', 'Weight'],
};

/** Such as `UV_VIS_1`, `CD_1_Total` or `FrontDetector`. */
const CHANNEL = /^([a-z][a-z_]*_\d+(_\w+)?|(front|back) ?det\w*|MS Quantitation|TIC|FID|TCD|UV)$/i;

/** A compound such as `Delta_9_THC` or `Pyrethrin_1` has a channel's shape, but no detector's name. */
const DETECTOR =
  /^(uv|vis|dad|pda|fld|emission|ri|rid|els|elsd|cad|cd|ed|ecd|gc|fid|tcd|ms|tic|front|back)(?![a-z])|det/i;

export const isChannel = (text: string) => CHANNEL.test(text);

/** A lab may type any unit, and one that is not known must reach the calculation to be held there. */
const couldBeUnit = (text: string) => isUnit(text) || /^(pp.|\S{1,5} ?\/.*|.*%.*|[munµμ]M)$/i.test(text);

export interface Subheading {
  unit?: string;
  channel?: string;
  compound?: string;
}

/** What stands under a summary's heading: unit, channel and compound. A row that is all empty is absent. */
export function subheadingAt(rows: Row[], column: number): Subheading {
  const cells = rows.map((row) => cellAt(row, column));
  const hasUnit = cells.length > 2 || couldBeUnit(cells[0]?.text ?? '');
  const [unit, ...names] = hasUnit ? cells : [undefined, ...cells];
  const texts = names.flatMap((cell) => textOf(cell) ?? []);
  // Version 7 has the channel above the compound, and version 6 below it.
  const compound = texts.findLast((text) => !isChannel(text) || (texts.length > 1 && !DETECTOR.test(text)));
  return { unit: textOf(unit), compound, channel: texts.find((text) => text !== compound) };
}

/** Chromeleon writes `n.a.` for a unit or a name that it does not have. */
export function textOf(cell: Cell | undefined): string | undefined {
  return unlessBlank(cell)?.text;
}
