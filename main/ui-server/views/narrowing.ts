// How a list's query keeps to the rows that the search index offers.

/**
 * For a list that is newest first by its ids. `select` tests the candidates, or every row where they are null.
 * Ever more are tried until enough have passed, so a common word costs no more than a rare one, but never
 * more than the list has rows to look `among`.
 */
export function newestPassing(
  { most, among }: { most: number; among: number },
  newestCandidates: (most: number) => number[] | null,
  select: (candidates: string | null) => number[],
): number[] {
  for (let tried = 2 * most; ; tried *= 4) {
    const candidates = tried < among ? newestCandidates(tried) : null;
    const ids = select(candidates && JSON.stringify(candidates));
    if (!candidates || candidates.length < tried || ids.length === most) return ids;
  }
}

/**
 * For any other list: rows to select from in place of its table. They are sorted before they are tested, so
 * that the testing stops once enough have passed. The LIMIT keeps SQLite from merging the two steps.
 */
export function sortedFirst(table: string, from: string, orderBy: string): string {
  return `(SELECT ${table}.* FROM ${from} ORDER BY ${orderBy} LIMIT -1) AS ${table}`;
}
