/**
 * SQL for a column's values in order, as `value`. It hops along an index from one to the next, where DISTINCT
 * would read the rows of every year. The index must have the column right after those of the condition.
 */
export function distinctValues(table: string, column: string, condition = 'TRUE'): string {
  const least = `SELECT min(${column}) FROM ${table} WHERE ${condition}`;
  return `WITH RECURSIVE found (value) AS (
      ${least} UNION ALL SELECT (${least} AND ${column} > found.value) FROM found WHERE value IS NOT NULL)
    SELECT value FROM found WHERE value IS NOT NULL`;
}
