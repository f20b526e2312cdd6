import type { Remedy } from '../../../shared/holds.ts';
import { listed } from '../../basics/listed.ts';
import type { Context } from './input.ts';
import { isCall, leadingWell } from './qpcr.ts';
import { addedUp } from './sums.ts';
import { byCompound, type WorkedFinding, type WorkedLine } from './worked.ts';

type Rivals = [WorkedLine, ...WorkedLine[]];

/** One finding for each compound whose lines are worked out. Several lines need a rule, or hold the result. */
export function findingsOf(lines: WorkedLine[], context: Context): WorkedFinding[] {
  return byCompound(lines).flatMap((rivals) => {
    const [first] = rivals;
    if (rivals.length === 1) return findingOf(first);
    if (rivals.some(isCall)) return findingOfWells(rivals, context);

    const isOneInjection = rivals.every(({ injectionId }) => injectionId === first.injectionId);
    const { compound } = first;
    if (!compound || !isOneInjection || !context.instrument.addUp?.includes(compound.name)) {
      doubtRivals(rivals, isOneInjection, context);
      return [];
    }
    const parts = rivals.flatMap((line) =>
      findingOf(line).map((part) => ({
        ...part,
        compound: { ...compound, displayName: line.reading.analyte },
      })),
    );
    return parts.length === rivals.length ? addedUp(compound, parts, context) : [];
  });
}

function findingOf({ key, compound, outcome, state, amounts }: WorkedLine): WorkedFinding[] {
  if (outcome !== 'sent' || !compound || !state || !amounts) return [];
  return [
    { compound, sent: true, state, amounts, lineKeys: [key], working: null, uncertainty: null, judged: null },
  ];
}

function findingOfWells(wells: Rivals, context: Context): WorkedFinding[] {
  if (wells.some(({ outcome }) => outcome === 'pending')) return [];
  if (!wells.every(isCall)) {
    doubtRivals(wells, false, context);
    return [];
  }
  const positives = wells.filter(({ state }) => state === 'present').length;
  return findingOf(leadingWell(wells, context)).map((finding) => ({
    ...finding,
    lineKeys: wells.map(({ key }) => key),
    working: `Present in ${positives} of ${wells.length} wells`,
  }));
}

function doubtRivals(rivals: Rivals, isOneInjection: boolean, { holds }: Context): void {
  const { name = '', displayName } = rivals[0].compound ?? {};
  // Until the prep is known, dilutions cannot be told apart, and wells that are held are no rivals.
  if (!isOneInjection && rivals.every(({ state }) => state === null)) return;
  const labels = listed(rivals.map(({ reading }) => `"${reading.analyte}" (${reading.at})`));
  const remedies: Remedy[] = [{ kind: 'pick-reading', readingKeys: rivals.map(({ key }) => key) }];
  if (isOneInjection) remedies.push({ kind: 'add-up', compound: name });
  holds.raise({
    code: 'duplicate-compound',
    about: name,
    message: `${labels} are each ${displayName}. Pick the one to report${isOneInjection ? ', or have them added up' : ''}.`,
    remedies,
  });
}
