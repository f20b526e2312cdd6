/** Lines up rows in columns. */
export function columns(rows: (string | number | null)[][]): string {
  const cells = rows.map((row) => row.map((cell) => `${cell ?? '-'}`));
  const widths: number[] = [];
  for (const row of cells) {
    for (const [index, cell] of row.entries()) widths[index] = Math.max(widths[index] ?? 0, cell.length);
  }
  const lineOf = (row: string[]) => row.map((cell, index) => cell.padEnd(widths[index] ?? 0)).join('  ');
  return cells.map((row) => lineOf(row).trimEnd()).join('\n');
}
