/** A commit holds up the screens and the outbox for as long as it takes. */
const WANTED_MS = 35;
const MOST_READINGS = 480;

/**
 * How many readings may share a commit, going by the last one's speed. It starts at none, so that one file
 * goes first, while the code is yet to be compiled.
 */
export class CommitSize {
  readings = 0;

  took(readings: number, ms: number): void {
    if (readings === 0 || !Number.isFinite(readings)) return;
    this.readings = Math.min((readings * WANTED_MS) / ms, MOST_READINGS);
  }
}
