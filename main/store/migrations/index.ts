import type { Migration } from '../sqlite.ts';
import { FIRST_SCHEMA } from './first-schema.ts';
import { LOST_DELIVERIES } from './lost-deliveries.ts';
import { PACKED_SUBMISSIONS } from './packed-submissions.ts';

/** A database's version is how many of these it has had. */
export const MIGRATIONS: readonly Migration[] = [FIRST_SCHEMA, PACKED_SUBMISSIONS, LOST_DELIVERIES];
