/** A commit holds up the screens and the outbox for as long as it takes. */
const WANTED_MS = 25;
/** On a slow disk most of a commit is the wait for it, which fewer readings would not shorten. */
const FEWEST_READINGS = 120;
const MOST_READINGS = 480;

/**
 * How many readings may share a commit, going by the last one's speed. It starts at none, so that one file
 * goes first, while the code is yet to be compiled.
 */
export class CommitSize {
  readings = 0;

  took(readings: number, ms: number): void {
    if (readings === 0 || !Number.isFinite(readings)) return;
    const fitting = (readings * WANTED_MS) / ms;
    this.readings = Math.min(Math.max(fitting, FEWEST_READINGS), MOST_READINGS);
  }
}
