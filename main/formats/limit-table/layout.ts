import { type Cell, cellAt, filledCells, type Row, type Sheet, textAt } from '../table/cells.ts';
import { labelKey, rivalColumns } from '../table/columns.ts';
import { categoryFrom, looksLikeUnit, meansAnyDetection } from './words.ts';

/** Each is tested against a heading that is folded by `labelKey`. */
const FIELD_HEADINGS = [
  [
    'analyte',
    /^(category[iv\d]+)?(residual|heavy|target)?(analyte|compound|substance|chemical|contaminant|parameter|element|metal|pesticide|solvent|mycotoxin|cannabinoid|(micro)?organism)s?(name|(and|or)processingchemicals?)?$/,
  ],
  ['unit', /^((limit|actionlevel)?units?|uom|unitofmeasure)$/],
  ['productClass', /^((product)?class|product(type)?|matrix|sampletype)$/],
  ['category', /^((test)?category|test(type)?|panel|analysis)$/],
  ['from', /^((effective|valid)?from(date)?|effective(date)?|start(date)?|firstday)$/],
  ['until', /^((effective|valid)?(until|to|through)(date)?|end(date)?|expires|expiry(date)?|lastday)$/],
  ['comparator', /^(comparator|comparison|operator|fails(if|when)?)$/],
  ['name', /^table(name)?$/],
  ['rounding', /^rounding$/],
  ['lessUncertainty', /^lessuncertainty$/],
  ['source', /^(source|citation|rule|regulation)$/],
  ['sourceDate', /^(sourcedate|asof)$/],
  ['note', /^(notes?|footnotes?)$/],
] as const;
export type Field = (typeof FIELD_HEADINGS)[number][0];

const LIMIT_WORDS =
  /\b(((action|regulatory|state|upper|max(imum)?\.?( allowable| residue)?) )?(limit|level)s?|max(imum)?|threshold|tolerance|mrl)\b/gi;
/** Columns of figures that are no action limits. */
const OTHER_FIGURES =
  /\b(cas(rn)?|l?lo[dq]|mdl|rl|detection|quanti\w+|reporting|lower|min(imum)?|warning|id|number|row|item|mw|rt)\b|^(no\.?|#)$/i;
const LONGEST_HEADING = 200;

export interface LimitColumn {
  heading: Cell;
  /** In the wide form, where each class has a column. */
  productClass?: string;
  unit?: string;
}

/** The rows under one row of headings. */
export interface Block {
  headings: Cell[];
  fields: Map<Field, Cell>;
  limits: LimitColumn[];
  rows: Row[];
}

/** A sheet in its own order: blocks, and the rows that stand above the first. */
export function layOut({ rows }: Sheet, skipColumns: string[]): { above: Row[]; blocks: Block[] } {
  const starts: number[] = [];
  for (const [index, row] of rows.entries()) {
    if (isHeader(row, rows[starts.at(-1) ?? -1])) starts.push(index);
  }
  const above = rows.slice(0, starts[0]);
  const blocks: Block[] = [];
  for (const [place, start] of starts.entries()) {
    const [header, ...body] = rows.slice(start, starts[place + 1]);
    if (!header) continue;
    const block = blockOf(header, body, skipColumns);
    if (block) blocks.push(block);
    else (blocks.at(-1)?.rows ?? above).push(header, ...body);
  }
  return { above, blocks };
}

/** What is in brackets is a hint, as in `From (date)`. But `Product (ppm)` heads limits. */
function fieldOf({ text }: Cell): Field | undefined {
  const [, label = text, hint = ''] = /^([^(]+)\(([^(]*)\)$/.exec(text) ?? [];
  const key = labelKey(looksLikeUnit(hint) ? text : label);
  return FIELD_HEADINGS.find(([, pattern]) => pattern.test(key))?.[0];
}

/** A column that is headed only "Name" holds the analytes where no other does. */
function analyteHeading(headings: Cell[]): Cell | undefined {
  return (
    headings.find((cell) => fieldOf(cell) === 'analyte') ?? headings.find(({ text }) => /^name$/i.test(text))
  );
}

function looksLikeLimit({ text }: Cell): boolean {
  return /^[<>≤≥= ]*[.,]?\d[\d.,' ]*(e[-+]?\d+)?($|[ %*†‡a-zµμ])/i.test(text) || meansAnyDetection(text);
}

/** "Pesticide" can head the analytes, but it can as well be the category in a row of limits. */
function isHeader(row: Row, lastHeader: Row | undefined): boolean {
  const cells = filledCells(row);
  const analyte = analyteHeading(cells);
  if (!analyte || analyte.merged || cells.length < 2) return false;
  const fieldAbove = lastHeader && fieldOf(cellAt(lastHeader, analyte.column));
  if (fieldAbove && fieldAbove !== 'analyte') return false;
  return !categoryFrom(analyte.text) || !cells.some(looksLikeLimit);
}

/** Null where nothing stands under the headings, which then are a title. */
function blockOf(header: Row, body: Row[], skipColumns: string[]): Block | null {
  const { headings, rows } = joinSubheadings(header, body);
  if (rows.length === 0) return null;
  const wanted = headings.filter(({ text }) => text.length <= LONGEST_HEADING && !skipColumns.includes(text));

  const fields = new Map<Field, Cell>();
  const others: Cell[] = [];
  const analyte = analyteHeading(wanted);
  for (const heading of wanted) {
    const field = heading === analyte ? 'analyte' : fieldOf(heading);
    const rival = field && fields.get(field);
    if (rival) throw rivalColumns(rival, heading);
    if (field) fields.set(field, heading);
    else others.push(heading);
  }
  // In California's tables, "Category" is I or II.
  const category = fields.get('category');
  if (category && !rows.some((row) => categoryFrom(textAt(row, category.column)))) fields.delete('category');
  return { headings, fields, limits: limitColumns(others, rows), rows };
}

/** A second row of headings has the classes, or the units, under one heading that spans them. */
function joinSubheadings(header: Row, body: Row[]): { headings: Cell[]; rows: Row[] } {
  const headings = filledCells(header);
  const [next, ...rest] = body;
  const analyte = next && cellAt(next, analyteHeading(headings)?.column ?? 0);
  if (!next || (analyte?.text && !analyte.merged) || filledCells(next).some(looksLikeLimit)) {
    return { headings, rows: body };
  }

  const lower = filledCells(next).filter(({ merged }) => !merged);
  const joined = lower.map((cell) => {
    const upper = headings.findLast(({ column }) => column <= cell.column);
    const spans = upper && (upper.column === cell.column || !fieldOf(upper));
    return spans ? { ...cell, text: `${upper.text} ${cell.text}` } : cell;
  });
  const alone = headings.filter(({ column }) => !lower.some((cell) => cell.column === column));
  return { headings: [...alone, ...joined].sort((a, b) => a.column - b.column), rows: rest };
}

/** Those that say they are limits. Failing a plain "Limit", any other column that holds some is a class's. */
function limitColumns(headings: Cell[], rows: Row[]): LimitColumn[] {
  const candidates = headings
    .filter(({ text }) => !OTHER_FIGURES.test(text.replaceAll('_', ' ')))
    .map(readLimitHeading);
  const hasPlainLimit = candidates.some(({ saysLimit, productClass }) => saysLimit && !productClass);
  const holdsLimits = ({ column }: Cell) => rows.some((row) => looksLikeLimit(cellAt(row, column)));
  const columns = candidates.filter(
    ({ saysLimit, heading }) => saysLimit || (!hasPlainLimit && holdsLimits(heading)),
  );

  for (const { heading } of columns) {
    const first = columns.find((other) => other.heading.text === heading.text)?.heading;
    if (first && first !== heading) throw rivalColumns(first, heading);
  }
  return columns;
}

/** Takes apart a heading such as `Action level for inhalable goods (µg/g)`. */
function readLimitHeading(heading: Cell): LimitColumn & { saysLimit: boolean } {
  const text = heading.text.replaceAll('_', ' ').replace(/(?<=[a-z])(?=Limit|Level)/, ' ');
  const bracketed = [...text.matchAll(/[([]([^()[\]]*)[)\]]/g)].map(([, inside = '']) => inside.trim());
  const unit = [...bracketed, ...text.split(/[ ,;:]+/).map((word) => word.replace(/^[([]|[)\]]$/g, ''))].find(
    looksLikeUnit,
  );
  const withoutUnit = unit ? text.replace(unit, ' ') : text;
  const productClass = withoutUnit
    .replace(LIMIT_WORDS, ' ')
    .replace(/[()[\]*†‡]/g, ' ')
    .replace(/ +/g, ' ')
    .replace(/^[ ,:;/–-]*(for )?|( in)?[ ,:;/–-]*$/g, '');
  const isPlain = /^(value|in|)$/i.test(productClass);
  return {
    heading,
    unit,
    productClass: isPlain ? undefined : productClass,
    saysLimit: withoutUnit.match(LIMIT_WORDS) !== null,
  };
}
