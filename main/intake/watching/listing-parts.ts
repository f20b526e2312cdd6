import { createHash, type Hash } from 'node:crypto';
import type { Stats } from 'node:fs';
import { groupBy } from '../../basics/group-by.ts';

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

/** A subfolder's files as bare names and figures, since objects for every unchanged file would slow the scan. */
export class ListedFolder {
  readonly path: string;
  /** With slashes between them, which no name has. */
  #names = '';
  #unjoined: string[] = [];
  readonly #figures: number[] = [];

  constructor(path: string) {
    this.path = path;
  }

  add(name: string, { size, mtimeMs, ctimeMs }: Stamped): void {
    this.#unjoined.push(name);
    this.#figures.push(size, mtimeMs, ctimeMs);
  }

  /** Call it after the last file. One text costs the garbage collector less than many. */
  close(): void {
    this.#names = this.#unjoined.join('/');
    this.#unjoined = [];
  }

  addTo(hash: Hash): void {
    hash.update(`${this.path}\0${this.#names}\0`).update(new Float64Array(this.#figures));
  }

  files(): FoundFile[] {
    const names = this.#names === '' ? [] : this.#names.split('/');
    return names.map((name, index) => {
      const first = index * FIGURES_EACH;
      const [size = 0, mtimeMs = 0, ctimeMs = 0] = this.#figures.slice(first, first + FIGURES_EACH);
      const path = this.path ? `${this.path}/${name}` : name;
      return { path, stamp: stampOf({ size, mtimeMs, ctimeMs }), size, modifiedMs: mtimeMs };
    });
  }
}

/** The digest of a scan, and the files of those of its parts that differ from an earlier scan's. */
export function changesIn(folders: ListedFolder[], earlier: ListingDigest = {}) {
  const digest: ListingDigest = {};
  const changed: ListedFolder[][] = [];
  for (const [number, part] of groupBy(folders, ({ path }) => partOfFolder(path))) {
    const hash = createHash('sha256');
    for (const folder of part) folder.addTo(hash);
    digest[number] = hash.digest('base64');
    if (digest[number] !== earlier[number]) changed.push(part);
  }
  const files = changed.flat().flatMap((folder) => folder.files());
  return { digest, files: files.sort(byPath) };
}

export function byPath(first: FoundFile, second: FoundFile): number {
  return first.path < second.path ? -1 : 1;
}
