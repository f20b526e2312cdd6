import type { Log } from '../data-folder/log.ts';
import type { Store } from '../store/store.ts';
import type { Archive } from './archive.ts';
import type { Parser } from './parsing/parser.ts';

/** What it takes to read a file and store it, whether for the first time or again. */
export interface IntakeContext {
  store: Store;
  archive: Archive;
  parser: Parser;
  log: Log;
  /** Runs in the transaction that stores the export, so that no injection is ever left without a result. */
  onInjections(originIds: number[]): void;
  /** The same for the rows of a prep sheet whose effect has changed. */
  onPrep(rowIds: number[]): void;
  onChange(): void;
}
