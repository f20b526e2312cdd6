import type { PrepSheet, ReadRow, RowContent, Standing } from '../../shared/prep-sheets.ts';
import { groupBy } from '../basics/group-by.ts';
import { kindFromName } from '../formats/kind.ts';
import { foldName } from '../store/mirror.ts';
import type { StoredRow } from '../store/prep-rows.ts';

export interface VersionChanges {
  added: ReadRow[];
  /** Every earlier row, as it now stands. */
  earlier: StoredRow[];
}

/** What a new version of a file does to the rows that it held. It reads and writes nothing. */
export function compareVersions(
  stored: StoredRow[],
  { rows, isText }: Pick<PrepSheet, 'rows' | 'isText'>,
): VersionChanges {
  const unseen = groupBy(stored, ({ content, categories }) => keyOf(content, categories));
  const placeOfRepeated = new Map<StoredRow, string>();
  const added = rows.filter((row) => {
    const same = unseen.get(keyOf(row, row.categories))?.shift();
    if (same) placeOfRepeated.set(same, row.at);
    return !same;
  });

  const before = stored.filter(({ standing }) => standing === 'current');
  const missing = before.filter((row) => !placeOfRepeated.has(row));
  const addedNames = new Set(added.map(({ name }) => foldName(name)));
  const addedAt = new Map(added.map((row) => [row.at, row]));
  const isRewritten = ({ content }: StoredRow) => addedNames.has(foldName(content.name));
  const isRelabelled = relabelling(before, addedAt);

  const isAfresh = startsAfresh(before, missing, rows);
  // A mass can recur in the same row of the next day's sheet by chance, but not in most of them.
  const trustsRelabelling = !isAfresh || missing.filter(isRelabelled).length * 2 >= missing.length;
  const isCutShort =
    isText && added.length === 0 && [...placeOfRepeated].every(([{ at }, nowAt]) => at === nowAt);

  function standingOf(row: StoredRow): Standing {
    if (row.standing === 'kept') return row.content.problem && isRewritten(row) ? 'replaced' : 'kept';
    if (isRewritten(row) && (!isAfresh || row.content.problem)) return 'replaced';
    if (row.standing === 'cut-off') return 'cut-off';
    if (trustsRelabelling && isRelabelled(row)) return 'removed';
    if (isAfresh || addedAt.has(row.at)) return 'kept';
    return isCutShort ? 'cut-off' : 'removed';
  }

  const earlier = stored.map((row): StoredRow => {
    const at = placeOfRepeated.get(row);
    return at === undefined ? { ...row, standing: standingOf(row) } : { ...row, at, standing: 'current' };
  });
  return { added, earlier };
}

/** A sheet that was emptied, or typed over with another day's samples, says nothing about its earlier ones. */
function startsAfresh(before: StoredRow[], missing: StoredRow[], rows: ReadRow[]): boolean {
  // Blanks and controls are on every day's sheet, so they show nothing.
  const isSample = ({ content }: StoredRow) => kindFromName(content.name) === 'sample';
  const samples = before.filter(isSample);
  if (missing.filter(isSample).length < samples.length) return false;

  const isCleared = before.some(({ content }) => isWeighed(content)) && !rows.some(isWeighed);
  const names = new Set(rows.map(({ name }) => foldName(name)));
  const remaining = samples.filter(({ content }) => names.has(foldName(content.name)));
  return isCleared || remaining.length * 2 <= samples.length;
}

/** Returns a test for a row whose own weighing now stands in its place under another name. */
function relabelling(before: StoredRow[], addedAt: Map<string, ReadRow>): (row: StoredRow) => boolean {
  const byFigures = groupBy(before, ({ content }) => figuresOf(content));
  return ({ at, content }) => {
    const successor = addedAt.get(at);
    const figures = figuresOf(content);
    const isOwn = isWeighed(content) && byFigures.get(figures)?.length === 1;
    return isOwn && successor !== undefined && figuresOf(successor) === figures;
  };
}

function isWeighed({ prep, problem }: RowContent): boolean {
  return Boolean(prep.mass ?? prep.overall ?? problem);
}

function figuresOf({ prep, weights }: RowContent): string {
  return JSON.stringify(Object.entries({ ...prep, ...weights }).sort());
}

function keyOf(content: RowContent, categories: string[] | null): string {
  const { name, preparation, problem } = content;
  return JSON.stringify([foldName(name), preparation, categories, figuresOf(content), problem]);
}
