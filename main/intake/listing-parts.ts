import { createHash } from 'node:crypto';
import type { Stats } from 'node:fs';

export interface FoundFile {
  /** Relative to the folder, with forward slashes. */
  path: string;
  /** Size, write time and change time. It tells that a file changed; only a hash tells that two are the same. */
  stamp: string;
  size: number;
  modifiedMs: number;
}

/** A hash of each part of a listing, by the part's number. */
export type ListingDigest = Record<number, string>;

type Stamped = Pick<Stats, 'size' | 'mtimeMs' | 'ctimeMs'>;

/** So that one new file among years of them costs a small part of the listing. */
const PARTS = 256;
const FIGURES_EACH = 3;

/** The change time is in it because a copy that keeps the write time can still bring other bytes. */
export function stampOf({ size, mtimeMs, ctimeMs }: Stamped): string {
  return `${size}:${mtimeMs}:${ctimeMs}`;
}

/** The files of one subfolder are in one part. */
export function partOfFile(path: string): number {
  return partOfFolder(path.slice(0, Math.max(path.lastIndexOf('/'), 0)));
}

function partOfFolder(path: string): number {
  let part = 0;
  for (let index = 0; index < path.length; index += 1) part = (part * 31 + path.charCodeAt(index)) % PARTS;
  return part;
}

/** It holds bare figures, since making a stamp for every unchanged file would cost much of the scan. */
export class ListingPart {
  readonly #paths: string[] = [];
  readonly #figures: number[] = [];

  add(path: string, { size, mtimeMs, ctimeMs }: Stamped): void {
    this.#paths.push(path);
    this.#figures.push(size, mtimeMs, ctimeMs);
  }

  digest(): string {
    const paths = `${this.#paths.length}\0${this.#paths.join('\0')}`;
    return createHash('sha256').update(paths).update(new Float64Array(this.#figures)).digest('base64');
  }

  files(): FoundFile[] {
    return this.#paths.map((path, index) => {
      const first = index * FIGURES_EACH;
      const [size = 0, mtimeMs = 0, ctimeMs = 0] = this.#figures.slice(first, first + FIGURES_EACH);
      return { path, stamp: stampOf({ size, mtimeMs, ctimeMs }), size, modifiedMs: mtimeMs };
    });
  }
}

/** Gathers the files of a scan, and gives those in the parts that differ from an earlier scan's. */
export class ListingParts {
  readonly #parts = new Map<number, ListingPart>();

  of(subfolder: string): ListingPart {
    const number = partOfFolder(subfolder);
    const part = this.#parts.get(number) ?? new ListingPart();
    this.#parts.set(number, part);
    return part;
  }

  since(earlier: ListingDigest = {}): { digest: ListingDigest; files: FoundFile[] } {
    const digest = Object.fromEntries([...this.#parts].map(([number, part]) => [number, part.digest()]));
    const files = [...this.#parts]
      .filter(([number]) => digest[number] !== earlier[number])
      .flatMap(([, part]) => part.files());
    return { digest, files: files.sort(byPath) };
  }
}

export function byPath(first: FoundFile, second: FoundFile): number {
  return first.path < second.path ? -1 : 1;
}
