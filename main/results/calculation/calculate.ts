import type { Hold } from '../../../shared/holds.ts';
import type { CategoryResults } from '../../../shared/lims/test-results.ts';
import { reportingOf, settingsForSample } from '../../../shared/settings.ts';
import type { Workings } from '../../../shared/workings.ts';
import type { StoredInjection } from '../../store/injections.ts';
import { judge } from './action-limits/judge.ts';
import { chooseInjections, idsOf } from './choose-injections.ts';
import { doubtOverride } from './conversion.ts';
import { type Prepared, pickDilutions } from './dilutions.ts';
import { dried } from './dry-weight.ts';
import { findingsOf } from './findings.ts';
import { footnoteOf } from './footnote.ts';
import { HoldList } from './hold-list.ts';
import type { CalculationInput, Context } from './input.ts';
import { linesOf } from './lines.ts';
import { dateTestedOf, payloadOf } from './payload.ts';
import { type NamedEntry, nameEntries, nameInjection } from './preparation/preparations.ts';
import { scalingOf } from './preparation/scaling.ts';
import { weightUses } from './preparation/weights.ts';
import { checkQc } from './qc/check-qc.ts';
import { isCq } from './qpcr.ts';
import { withoutReplacedSums, withSums } from './sums.ts';
import { totalsOf } from './totals.ts';
import {
  doubtKind,
  doubtMethodKeys,
  doubtNames,
  doubtNotOrdered,
  doubtOnlyQc,
  doubtPanel,
  doubtPayload,
  doubtRenamed,
  doubtTotal,
} from './whole-result.ts';
import { toFinding, toLine, type WorkedLine } from './worked.ts';

export interface Calculation {
  workings: Workings;
  holds: Hold[];
  /** Null while any hold stands. */
  payload: CategoryResults | null;
}

/** From readings and settings to a result. It is pure, and the screens and the payload both come from it. */
export function calculate(input: CalculationInput): Calculation {
  const { category, sample, choices } = input;
  const instrument = settingsForSample(input.instrument, sample.kinds);
  const entries = nameEntries(input);
  const weights = weightUses(choices.weights, entries);
  const holds = new HoldList(choices.overrides.map(({ key }) => key));
  const context: Context = {
    ...input,
    instrument,
    reportUnit: reportingOf(instrument, category).unit,
    weights: Object.fromEntries(weights.map(({ field, value }) => [field, value])),
    holds,
  };
  doubtNotOrdered(context);
  doubtKind(context);
  doubtMethodKeys(context);

  const prepared = prepare(input.candidates, entries, context);
  const own = prepared.filter(({ injection }) => injection.name.role === 'sample');
  const ofSample = prepared.filter((one) => !own.includes(one));
  if (own.length === 0) doubtOnlyQc(input.candidates, context);
  const { used, settled, dilutions } = chooseInjections(own, context);
  const injections = used.map(({ injection }) => injection);
  doubtRenamed(injections, context);
  doubtNames(injections, context);
  holds.adopt(used.flatMap(({ doubts }) => doubts));

  const read = used.flatMap(({ injection, scaling }) => linesOf({ ...context, injection, scaling }));
  const asReceived = dilutions ? pickDilutions(read, dilutions, context) : read;
  const doubts = asReceived.flatMap((line) => line.doubts);
  // Among injections that are yet to be chosen from, a dilution may make up for one that is over range.
  holds.adopt(doubts.filter(({ code }) => settled || code !== 'over-range'));
  doubtOverride(asReceived, context);
  const qc = checkQc(settled ? asReceived : [], everyInjection(prepared, entries, context), context);
  const { lines, moisture } = dried(asReceived, context);

  const dateTested = dateTestedOf(injections);
  const readOn = injections.at(-1)?.receivedAt.slice(0, 10);
  const { findings, judgement } = conclude(settled ? lines : [], dateTested ?? readOn ?? '', context);

  const steps = {
    reportUnit: context.reportUnit,
    lines: withoutReplacedSums(lines, findings, instrument.sums).map(toLine),
    findings: findings.map(toFinding),
    factors: used.flatMap(({ scaling }) => scaling.uses),
    weights,
    moisture,
    judgement,
    qc,
    injectionIds: idsOf(input.candidates),
    usedIds: idsOf(injections),
    qcIds: ofSample.map(({ injection }) => injection.id),
  };
  const worked = { ...steps, footnote: footnoteOf(steps) };
  if (holds.all.length === 0) doubtTotal(lines, context);
  const payload = holds.all.length === 0 ? payloadOf(worked, dateTested, context) : null;
  if (payload) doubtPayload(payload, context);
  return {
    workings: { ...worked, waived: holds.waived },
    holds: holds.all,
    payload: holds.all.length === 0 ? payload : null,
  };
}

/** With the rejected ones, which QC still counts. */
function everyInjection(prepared: Prepared[], entries: NamedEntry[], context: Context): Prepared[] {
  const all = [...prepare(context.rejected, entries, context), ...prepared];
  return all.sort((first, second) => first.injection.id - second.injection.id);
}

function prepare(injections: StoredInjection[], entries: NamedEntry[], context: Context): Prepared[] {
  const { instrument, sample } = context;
  const named = injections.map((injection) => nameInjection(injection, instrument, sample.ids));
  return named.map((injection) => {
    // A cycle number is never scaled, so a well needs no prep.
    const isWell = injection.data.readings.every((reading) => isCq(reading, instrument));
    const siblings = named.filter(({ originId }) => originId !== injection.originId);
    const holds = context.holds.draft();
    const basis = isWell ? 'sample' : instrument.basis;
    const scaling = scalingOf({ injection, siblings, entries, instrument: { ...instrument, basis } }, holds);
    return { injection, scaling, doubts: holds.all };
  });
}

/** Sums, totals and limits wait until every line is worked out, since a part would be taken for the whole. */
function conclude(lines: WorkedLine[], date: string, context: Context) {
  const holds = context.holds.draft();
  const compounds = findingsOf(lines, { ...context, holds });
  const isWhole = () => holds.all.length === 0 && lines.every(({ outcome }) => outcome !== 'pending');
  const summed = isWhole() ? withSums(compounds, { ...context, holds }) : compounds;
  context.holds.adopt(holds.all);
  if (!isWhole() || lines.length === 0) return { findings: summed, judgement: null };

  doubtPanel(summed, context);
  return judge([...summed, ...totalsOf(summed, context)], date, context);
}
