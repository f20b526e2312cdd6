import { writeFileSync } from 'node:fs';

/** One line of the table. A figure with no goal, such as a size, has only the first two. */
export interface Row {
  measure: string;
  figure: string;
  floor?: string;
  against?: string;
  goal?: string;
  met?: boolean;
}

export interface Suite {
  /** An empty folder, which is removed afterwards. */
  dir: string;
  /** A count of the full benchmark, at the scale of this run. */
  scaled(count: number): number;
  /** For each Node process that the suite starts. They make it write a profile, if one was asked for. */
  nodeArgs: string[];
}

/** What scripts/bench.js runs, with the `measure` of one `*.bench.ts`. */
export async function runSuite(measure: (suite: Suite) => Promise<Row[]>) {
  const [dir, rowsFile, scale] = process.argv.slice(2);
  const scaled = (count) => Math.max(1, Math.round(count * Number(scale)));
  const rows = await measure({ dir, scaled, nodeArgs: JSON.parse(process.env.BENCH_NODE_ARGS ?? '[]') });
  writeFileSync(rowsFile, JSON.stringify(rows));
}
