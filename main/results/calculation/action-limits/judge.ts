import { toWire } from '../../../../shared/decimal.ts';
import {
  type ActionLimit,
  ANY_DETECTION,
  DECARBOXYLATION,
  type LimitTable,
  TOTALS,
} from '../../../../shared/limits.ts';
import { canConvert, convert, missingWeights, WEIGHT_LABELS } from '../../../../shared/lims/units.ts';
import { USUAL_SUMS } from '../../../../shared/method.ts';
import type { Judgement, NamedCompound } from '../../../../shared/workings.ts';
import { listed } from '../../../basics/listed.ts';
import { type Context, compoundNamed } from '../input.ts';
import { isCall } from '../qpcr.ts';
import { sumOf, type Term } from '../sums.ts';
import type { WorkedFinding } from '../worked.ts';
import { chooseTable } from './choose-table.ts';
import { type Comparison, compareWithLimit } from './compare.ts';

/** Sets each finding against the lab's limits. A failure, and a pass that is in doubt, wait for a person. */
export function judge(
  findings: WorkedFinding[],
  date: string,
  context: Context,
): { findings: WorkedFinding[]; judgement: Judgement | null } {
  const table = context.instrument.actionLimits ? chooseTable(date, context) : null;
  if (!table) return { findings, judgement: null };

  const judged = [...findings, ...failingParts(findings, table, context)].map((finding) => {
    const limit = table.limits.find(({ analyte }) => analyte === finding.compound.name);
    return limit ? { ...finding, judged: judgeFinding(finding, limit, table, context) } : finding;
  });
  const verdictOf = (analyte: string) =>
    judged.find(({ compound }) => compound.name === analyte)?.judged?.verdict;
  const verdicts = table.limits.map(({ analyte }) => verdictOf(analyte));
  const missing = table.limits
    .filter(({ analyte }) => !findings.some(({ compound }) => compound.name === analyte))
    .map(({ analyte }) => analyteNamed(analyte, context));

  let status: Judgement['status'] = verdicts.every((verdict) => verdict === 'pass') ? 'passed' : 'completed';
  if (verdicts.includes('fail')) status = 'failed';
  const judgement = {
    table: table.name,
    productClass: table.productClass ?? null,
    status,
    missing,
    ...(table.note && { note: table.note }),
  };
  return { findings: judged, judgement };
}

/** A sum or total that was not worked out still fails, where the parts that are known exceed its limit. */
function failingParts(findings: WorkedFinding[], table: LimitTable, context: Context): WorkedFinding[] {
  const found = (name: string) => findings.filter(({ compound }) => compound.name === name);
  const termsOf = (analyte: string): Term[] => {
    const total = Object.entries(TOTALS).find(([key]) => key === analyte)?.[1];
    const names = total
      ? [total.neutral, total.acid]
      : (USUAL_SUMS.find(({ compound }) => compound === analyte)?.of ?? []);
    return names
      .flatMap(found)
      .map((part) => ({ part, ...(part.compound.name === total?.acid && { factor: DECARBOXYLATION }) }));
  };

  return table.limits.flatMap((limit) => {
    const terms = found(limit.analyte).length === 0 ? termsOf(limit.analyte) : [];
    if (terms.length === 0) return [];
    const partial = { ...sumOf(analyteNamed(limit.analyte, context), terms, context), sent: false };
    const verdict = judgeFinding(partial, limit, table, {
      ...context,
      holds: context.holds.draft(),
    })?.verdict;
    return verdict === 'fail' ? [partial] : [];
  });
}

function judgeFinding(
  finding: WorkedFinding,
  actionLimit: ActionLimit,
  table: LimitTable,
  context: Context,
): WorkedFinding['judged'] {
  const { reportUnit, weights } = context;
  const { limit, unit } = actionLimit;
  const hasAmount = limit !== ANY_DETECTION && !isCall(finding);
  const toLimitUnit = convert(1, reportUnit, hasAmount ? unit : reportUnit, weights);
  if (!toLimitUnit) {
    doubtUnit(actionLimit, context);
    return null;
  }

  const comparison = compareWithLimit(finding, actionLimit, table, toLimitUnit);
  doubtComparison(finding, comparison, table, context);
  const inReportUnit = hasAmount ? convert(limit, unit, reportUnit, weights) : null;
  return { limit: toWire(inReportUnit ?? 0), verdict: comparison.verdict, reason: comparison.reason };
}

function doubtComparison(
  { compound, amounts }: WorkedFinding,
  { verdict, reason, roundingMatters }: Comparison,
  table: LimitTable,
  { holds }: Context,
): void {
  if (verdict === 'pass' && !roundingMatters) return;
  const advice = {
    fail: 'Accept to confirm the failure.',
    unproven: 'Run it again, or accept to send it with no pass.',
    pass: 'It passes or fails by how it is rounded. Accept to confirm the pass.',
  };
  holds.raise({
    code: verdict === 'fail' ? 'fails-limit' : 'unproven-pass',
    about: `${compound.name} ${toWire(amounts.value)} ${table.name} ${reason}`,
    message: `${reason} ${advice[verdict]}`,
    remedies: [{ kind: 'accept' }],
  });
}

function doubtUnit({ unit }: ActionLimit, { reportUnit, weights, holds }: Context): void {
  if (!canConvert(reportUnit, unit)) {
    holds.raise({
      code: 'unusable-unit',
      about: `limit ${unit}`,
      message: `A limit in ${unit} cannot be compared with a result in ${reportUnit}.`,
      remedies: [{ kind: 'edit-instrument' }],
    });
    return;
  }
  const missing = missingWeights([unit, reportUnit], weights);
  holds.raise({
    code: 'missing-weights',
    message: `To compare with a limit in ${unit}, enter the ${listed(missing.map((field) => WEIGHT_LABELS[field]))}.`,
    remedies: [{ kind: 'enter-weights', weights: missing }],
  });
}

function analyteNamed(name: string, context: Context): NamedCompound {
  const total = Object.entries(TOTALS).find(([key]) => key === name)?.[1];
  return total ? { name, displayName: total.label } : compoundNamed(name, context);
}
