import type { ImportRecord } from '../../shared/contract/limits.ts';
import { conflictsIn } from '../../shared/limit-tables.ts';
import { type ActionLimits, type LimitTable, totalsOf } from '../../shared/limits.ts';
import { categoryLabel } from '../../shared/lims/categories.ts';
import type { Compound } from '../../shared/lims/compounds.ts';
import { UserError } from '../basics/errors.ts';
import { isSame } from '../basics/is-same.ts';
import { evaluateOpenResults, type Review } from '../results/evaluate.ts';
import { currentLimits, insertLimits } from '../store/action-limits.ts';
import { recordAudit } from '../store/audit.ts';
import { currentLims } from '../store/connection.ts';
import type { Store } from '../store/store.ts';
import { describeChange } from './describe-change.ts';

const MOST_FAULTS_NAMED = 5;

interface LimitsChange {
  analyst: string;
  /** The version that the change was made to. */
  version: number;
  limits: ActionLimits;
  imported?: ImportRecord;
}

/** Returns the version that is then current. */
export function saveLimits(review: Review, { analyst, version, limits, imported }: LimitsChange): number {
  const { store } = review;
  return store.transaction(() => {
    const before = currentLimits(store);
    if (before.version !== version) {
      throw new UserError('The limits have just been changed elsewhere. Cancel, and make your change again.');
    }
    if (isSame(before.limits, limits)) return version;
    refuseFaults(review, before.limits, limits);

    const saved = insertLimits(store, limits);
    recordAudit(store, {
      actor: analyst,
      subject: 'limits',
      summary: `Saved version ${saved} of the action limits: ${describeChange(before.limits, limits, imported)}`,
      before: before.limits,
      after: limits,
    });
    evaluateOpenResults(review);
    return saved;
  });
}

/** A settings file's limits replace whichever version there is. */
export function importLimits(review: Review, analyst: string, limits: ActionLimits): void {
  saveLimits(review, { analyst, version: currentLimits(review.store).version, limits });
}

/** Undefined where none were ever saved, so that the file cannot empty another PC's. */
export function exportedLimits(store: Store): ActionLimits | undefined {
  const { version, limits } = currentLimits(store);
  return version > 0 ? limits : undefined;
}

/** None while the LIMS's list is not loaded, as when a settings file sets up a new PC. */
export function unlistedAnalytes({ category, limits }: LimitTable, compounds: readonly Compound[]): string[] {
  if (compounds.length === 0) return [];
  const listed = new Set([
    ...compounds
      .filter((compound) => compound.category === category && !compound.synonymFor)
      .map(({ name }) => name),
    ...totalsOf(category).map(([key]) => key),
  ]);
  return limits.map(({ analyte }) => analyte).filter((analyte) => !listed.has(analyte));
}

function refuseFaults({ store, catalogues }: Review, before: ActionLimits, after: ActionLimits): void {
  const { compounds } = catalogues.of(currentLims(store));
  // After a change of LIMS, one table that is out of date must not stop another from being put right.
  const changed = after.tables.filter(
    ({ category, limits }) =>
      !before.tables.some((old) => old.category === category && isSame(old.limits, limits)),
  );
  const unlisted = changed.flatMap((table) =>
    unlistedAnalytes(table, compounds).map(
      (analyte) =>
        `In "${table.name}", "${analyte}" is not the main key of a compound that the LIMS lists under ${categoryLabel(table.category)}.`,
    ),
  );
  const faults = [...conflictsIn(after), ...unlisted];
  if (faults.length > 0) {
    throw new UserError(`The limits were not saved. ${faults.slice(0, MOST_FAULTS_NAMED).join(' ')}`);
  }
}
