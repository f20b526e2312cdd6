import type { ControlKind } from '../../../shared/qc.ts';
import { groupBy } from '../../basics/group-by.ts';
import { remember } from '../remember.ts';

export type Role = ControlKind | 'sample' | 'standard' | 'other';

export interface Step {
  role: Role;
  path: string;
  /** By the instrument's clock, in milliseconds. */
  time: number;
}

/** The steps of each file, by its path. */
type ByFile = Map<string, Step[]>;

/** Cuts an instrument's injections, in the order of their times, into runs. */
export function splitRuns<Item extends Step>(steps: Item[], gapMs: number): Item[][] {
  const runs: Item[][] = [];
  const inRun: ByFile = new Map();
  const toCome: ByFile = groupBy(steps, ({ path }) => path);
  for (const step of steps) {
    const run = runs.at(-1);
    if (run && !startsRun(step, run, { inRun, toCome }, gapMs)) {
      run.push(step);
    } else {
      runs.push([step]);
      inRun.clear();
    }
    remember(inRun, step.path, (): Step[] => []).push(step);
    toCome.get(step.path)?.shift();
  }
  return runs;
}

function startsRun(
  step: Step,
  run: Step[],
  files: { inRun: ByFile; toCome: ByFile },
  gapMs: number,
): boolean {
  const { inRun, toCome } = files;
  const previous = run.at(-1);
  if (!previous || step.time - previous.time > gapMs) return true;
  // A new calibration starts a new batch, unless one file shows it to be in the middle of a sequence.
  const isRecalibration = step.role === 'standard' && run.some(({ role }) => role === 'sample');
  if (isRecalibration && !rolesIn(inRun, step.path).includes('sample')) return true;

  // Two sequences, each in a file of its own, may follow each other with no pause.
  const isInterleaved = toCome.get(previous.path)?.some(({ time }) => time - step.time <= gapMs);
  if (isInterleaved) return false;
  const before = rolesIn(inRun, previous.path);
  const isClosed = before.includes('sample') && before.lastIndexOf('ccv') > before.lastIndexOf('sample');
  if (!isClosed) return false;
  const after = rolesIn(toCome, step.path);
  return after.includes('sample') && after.includes('ccv');
}

function rolesIn(files: ByFile, path: string): Role[] {
  return files.get(path)?.map(({ role }) => role) ?? [];
}
