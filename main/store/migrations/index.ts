import type { Migration } from '../../data-folder/sqlite.ts';
import { FIRST_SCHEMA } from './first-schema.ts';
import { INJECTION_HEADINGS } from './injection-headings.ts';
import { LONG_LISTS } from './long-lists.ts';
import { LOST_DELIVERIES } from './lost-deliveries.ts';
import { PACKED_SUBMISSIONS } from './packed-submissions.ts';
import { PACKED_WORKINGS } from './packed-workings.ts';
import { SEARCH_INDEX } from './search-index.ts';

/** A database's version is how many of these it has had. */
export const MIGRATIONS: readonly Migration[] = [
  FIRST_SCHEMA,
  PACKED_SUBMISSIONS,
  LOST_DELIVERIES,
  LONG_LISTS,
  SEARCH_INDEX,
  INJECTION_HEADINGS,
  PACKED_WORKINGS,
];
