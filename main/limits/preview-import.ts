import {
  FILE_TOO_LARGE,
  type ImportAnswers,
  type ImportedRow,
  type ImportPreview,
  MAX_LIMITS_FILE_BYTES,
  type TableHead,
} from '../../shared/limit-import.ts';
import { ANY_DETECTION, totalsOf } from '../../shared/limits.ts';
import { categoryLabel } from '../../shared/lims/categories.ts';
import { UserError } from '../basics/errors.ts';
import type { FileLimit, LimitsFile } from '../formats/limit-table/read-file.ts';
import { labelKey } from '../formats/table/columns.ts';
import type { Parser } from '../intake/parsing/parser.ts';
import type { AnalyteMapper } from '../results/analytes/mapper.ts';
import type { Review } from '../results/evaluate.ts';
import { currentLims } from '../store/connection.ts';

const MOST_TABLES = 100;
const EVERY_PRODUCT = /^(all|any|every)(products?)?$/;
const BY_NAME_ONLY = { analytes: {}, onlyListedAnalytes: false };

export async function previewImport(
  { parser, review }: { parser: Parser; review: Review },
  file: File,
  answers: ImportAnswers,
): Promise<ImportPreview> {
  if (file.size > MAX_LIMITS_FILE_BYTES) throw new UserError(FILE_TOO_LARGE);
  const { compounds, mapAnalyte } = review.catalogues.of(currentLims(review.store));
  if (compounds.length === 0) {
    throw new UserError(
      "The LIMS's list of compounds has not been loaded yet. Import the file once it is connected.",
    );
  }
  const outcome = await parser.run('limits', new Uint8Array(await file.arrayBuffer()), answers);
  if (outcome.status === 'refused') throw new UserError(outcome.reason);
  return previewOf(outcome, mapAnalyte);
}

/** Sorts a file's limits into tables, and maps the labels that are certain. */
export function previewOf(
  { questions, columns, limits, remarks }: LimitsFile,
  mapAnalyte: AnalyteMapper,
): ImportPreview {
  if (questions.length > 0) return { questions, columns, tables: [], passedOver: [] };

  const blanks = remarks.filter(({ ifCompound }) =>
    ifCompound.some((limit) => rowOf(limit, mapAnalyte).analyte),
  );
  const groups = new Map<string, [FileLimit, ...FileLimit[]]>();
  for (const limit of [...limits, ...blanks.flatMap(({ ifCompound }) => ifCompound)]) {
    const { name, from, until, rounding, lessUncertainty } = limit.head;
    const productClass = classOf(limit)?.toLowerCase();
    const key = JSON.stringify([
      limit.sheet,
      limit.category,
      name,
      productClass,
      from,
      until,
      rounding,
      lessUncertainty,
    ]);
    const group = groups.get(key);
    if (group) group.push(limit);
    else groups.set(key, [limit]);
  }
  if (groups.size > MOST_TABLES) {
    throw new UserError(`The file is over the limit of ${MOST_TABLES} tables. Import fewer at a time.`);
  }

  const namesSheets = new Set(limits.map(({ sheet }) => sheet)).size > 1;
  return {
    questions,
    columns,
    tables: [...groups.values()].map((group) => ({
      head: headOf(group, namesSheets),
      rows: group.map((limit) => rowOf(limit, mapAnalyte)),
    })),
    passedOver: remarks
      .filter((remark) => !blanks.includes(remark))
      .map(({ place, text }) => ({ place, text })),
  };
}

function classOf({ head: { productClass } }: FileLimit): string | undefined {
  return EVERY_PRODUCT.test(labelKey(productClass ?? '')) ? undefined : productClass;
}

function headOf(group: [FileLimit, ...FileLimit[]], namesSheets: boolean): TableHead {
  const [first] = group;
  const { sheet, category, head } = first;
  const productClass = classOf(first);
  const nameParts = [
    categoryLabel(category),
    productClass ?? (namesSheets && sheet),
    head.from && `from ${head.from}`,
  ];
  const distinct = (field: 'source' | 'sourceDate' | 'note') => [
    ...new Set(group.flatMap((limit) => limit.head[field] ?? [])),
  ];
  // A note that only some rows have is about their analytes.
  const notes = distinct('note').map((note) => {
    const noted = group.filter((limit) => limit.head.note === note);
    return noted.length === group.length ? note : `${noted.map(({ label }) => label).join(', ')}: ${note}`;
  });

  return {
    ...head,
    name: head.name ?? [...new Set(nameParts.filter(Boolean))].join(', '),
    category,
    productClass,
    comparator: comparatorOf(group),
    source: distinct('source').join('; ') || undefined,
    sourceDate: distinct('sourceDate').sort()[0],
    note: notes.join('; ') || undefined,
  };
}

function comparatorOf(group: FileLimit[]): TableHead['comparator'] {
  const figures = group.filter(({ amount }) => amount && amount.limit !== ANY_DETECTION);
  const stated = (figures.length > 0 ? figures : group).map(({ head }) => head.comparator ?? 'above');
  return new Set(stated).size > 1 ? null : (stated[0] ?? null);
}

function rowOf(
  { cell, category, label, written, amount, problem }: FileLimit,
  mapAnalyte: AnalyteMapper,
): ImportedRow {
  const row = { cell, label, written, amount, problem };
  if (label === '')
    return { ...row, amount: null, problem: 'It names no analyte.', analyte: null, suggestions: [] };
  const [total] = totalsOf(category).find(([key]) => labelKey(key) === labelKey(label)) ?? [];
  if (total) return { ...row, analyte: total, suggestions: [] };

  const mapping = mapAnalyte(label, { category, ...BY_NAME_ONLY });
  if (mapping.kind === 'compound') return { ...row, analyte: mapping.compound.name, suggestions: [] };
  return { ...row, analyte: null, suggestions: mapping.kind === 'unknown' ? mapping.suggestions : [] };
}
