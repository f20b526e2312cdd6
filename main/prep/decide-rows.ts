import { UserError } from '../basics/errors.ts';
import { groupBy } from '../basics/group-by.ts';
import type { Review } from '../results/evaluate.ts';
import { recordAudit } from '../store/audit.ts';
import { rowsById, type StoredRow, standingRowsOf } from '../store/prep-rows.ts';
import { getSheet } from '../store/prep-sheets.ts';
import { evaluatePrepRows, saveRows } from './record-sheet.ts';

interface Signed {
  analyst: string;
  reason: string;
}

export function withdrawSheet(review: Review, { id, ...signed }: Signed & { id: number }): void {
  withdrawRows(review, { ...signed, ids: standingRowsOf(review.store, id).map((row) => row.id) });
}

export function withdrawRows(review: Review, request: Signed & { ids: number[] }): void {
  change(review, request, 'Withdrew', (row) => ({
    ...row,
    withdrawnFor: row.withdrawnFor ?? request.reason,
  }));
}

/** Puts rows in force that were withdrawn, or that their file no longer holds. */
export function keepRows(review: Review, request: Signed & { ids: number[] }): void {
  change(review, request, 'Kept', (row) => ({
    ...row,
    standing: row.standing === 'current' ? 'current' : 'kept',
    withdrawnFor: null,
  }));
}

function change(
  review: Review,
  { ids, analyst, reason }: Signed & { ids: number[] },
  verb: string,
  changeRow: (row: StoredRow) => StoredRow,
): void {
  const { store } = review;
  store.transaction(() => {
    const bySheet = groupBy(rowsById(store, ids), ({ sheetId }) => sheetId);
    const changedIds = [...bySheet].flatMap(([sheetId, rows]) => {
      const changed = saveRows(store, rows, rows.map(changeRow));
      const count = changed.after.length;
      const summary = `${verb} ${count === 1 ? 'a row' : `${count} rows`} of the prep sheet ${getSheet(store, sheetId)?.path}: ${reason}`;
      if (count > 0) recordAudit(store, { actor: analyst, subject: `prep:${sheetId}`, summary, ...changed });
      return changed.after.map(({ id }) => id);
    });
    if (changedIds.length === 0) throw new UserError('That would change no row. Look at the list again.');
    evaluatePrepRows(review, changedIds);
  });
}
