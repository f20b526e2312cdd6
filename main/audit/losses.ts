import { pendingRestores } from '../data-folder/pending-restores.ts';
import { entriesMade, type Head, holdsHead, type TrailSubject } from '../store/audit.ts';
import type { Store } from '../store/store.ts';
import { HEAD_FILE } from './head-file.ts';

export interface Loss {
  subject: TrailSubject;
  summary: string;
}

export function isJustRestored(dataDir: string): boolean {
  return pendingRestores(dataDir).some(({ database }) => database === 'bridge');
}

/** Compares the trail with the head that was last noted outside the database. Null if they agree. */
export function findLoss(store: Store, noted: Head | null, restored: boolean): Loss | null {
  const made = entriesMade(store);
  if (noted ? holdsHead(store, noted) : made === 0) return null;

  if (restored) {
    const before = noted
      ? `The trail had reached entry ${noted.id}`
      : 'How far the trail had reached is not known';
    return {
      subject: 'trail:restored',
      summary: `A backup that ends at entry ${made} was restored. ${before}`,
    };
  }
  const summary = noted
    ? `Entry ${noted.id} is not as ${HEAD_FILE} noted it. The trail was cut short, rewritten or replaced by another copy`
    : `${HEAD_FILE} is missing or damaged, so entries after ${made} may have been removed`;
  return { subject: 'trail:broken', summary };
}
