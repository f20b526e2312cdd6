import { decimal } from '../../../shared/decimal.ts';
import { type Finding, VERDICT_ENDINGS, type Workings } from '../../../shared/workings.ts';
import { listed } from '../../basics/listed.ts';
import { isCall } from './qpcr.ts';
import { withUncertainty } from './totals.ts';

/**
 * Whether the LIMS, which fails a value above its limit and passes any other, would judge as the lab does.
 * Where it would not, the limit is kept out of the compound's fields, and the footnote gives the verdict.
 */
export function limsAgrees({ value, judged }: Finding): boolean {
  return judged !== null && judged.verdict === (decimal(value).gt(judged.limit) ? 'fail' : 'pass');
}

/** What the certificate must say that the API has no field for. */
export function footnoteOf({
  findings,
  moisture,
  reportUnit,
}: Pick<Workings, 'findings' | 'moisture' | 'reportUnit'>): string | null {
  const sentences = findings.flatMap((finding) => {
    const { compound, value, uncertainty, judged, sent } = finding;
    return [
      uncertainty &&
        `${compound.displayName} is ${withUncertainty(value, uncertainty)} ${reportUnit}, with its expanded uncertainty.`,
      judged && (!sent || !limsAgrees(finding)) && `${judged.reason} ${VERDICT_ENDINGS[judged.verdict]}`,
    ];
  });
  const present = findings
    .filter(({ state }) => state === 'present')
    .map(({ compound }) => compound.displayName);
  const calls =
    findings.some(isCall) &&
    `By qPCR, which gives presence and no count. Present: ${listed(present) || 'none'}.`;
  const basis = moisture && `Dry weight, at ${moisture.percent}% moisture.`;
  return [basis, calls, ...sentences].filter(Boolean).join(' ') || null;
}
