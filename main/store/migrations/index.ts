import type { Migration } from '../sqlite.ts';
import { FIRST_SCHEMA } from './first-schema.ts';
import { INJECTION_HEADINGS } from './injection-headings.ts';

/** A database's version is how many of these it has had. */
export const MIGRATIONS: readonly Migration[] = [FIRST_SCHEMA, INJECTION_HEADINGS];
