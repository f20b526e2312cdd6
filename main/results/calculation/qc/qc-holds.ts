import type { Remedy } from '../../../../shared/holds.ts';
import { QC_LABELS, type QcCheck, type QcKind } from '../../../../shared/qc.ts';
import { listed } from '../../../basics/listed.ts';
import type { StoredInjection } from '../../../store/injections.ts';
import { type Context, compoundNamed } from '../input.ts';
import type { WorkedLine } from '../worked.ts';
import type { Run } from './run.ts';

const MOST_NAMED = 6;

/** One hold for a check, naming its analytes. They can be left out, so that the others go on. */
export function doubtCheck(check: QcCheck, lines: WorkedLine[], context: Context): void {
  const { kind, injectionId, outcomes } = check;
  if (outcomes.length === 0) {
    context.holds.raise({
      code: 'qc-waiting',
      about: `${kind} ${injectionId}`,
      message: `${describeCheck(check)} cannot be judged until its own sample's result is worked out.`,
      remedies: [{ kind: 'accept' }],
    });
    return;
  }
  const faults = outcomes.filter(({ verdict }) => verdict !== 'pass');
  if (faults.length === 0) return;

  const hasFailed = faults.some(({ verdict }) => verdict === 'fail');
  const readingKeys = lines
    .filter(({ compound }) => faults.some(({ analyte }) => analyte === compound?.name))
    .map(({ key }) => key);
  const remedies: Remedy[] = [{ kind: 'accept' }];
  if (readingKeys.length > 0) remedies.push({ kind: 'leave-out', readingKeys });
  if (faults.some(({ verdict }) => verdict === 'unknown')) remedies.push({ kind: 'edit-instrument' });
  const named = faults.map(
    ({ analyte, fault }) => `${compoundNamed(analyte, context).displayName} (${fault})`,
  );
  context.holds.raise({
    code: 'qc-failed',
    about: `${kind} ${injectionId} ${named.join(' ')}`,
    message: `${describeCheck(check)} ${hasFailed ? 'failed' : 'cannot be judged'} for ${shortList(named)}.`,
    remedies,
  });
}

interface Lack {
  injection: StoredInjection;
  run: Run;
  /** Empty where no analyte has the check. */
  lacking: WorkedLine[];
}

export function doubtLack(kind: QcKind, { injection, run, lacking }: Lack, { holds }: Context): void {
  const name = `"${injection.data.sample}"`;
  const analytes = shortList(lacking.map(({ compound }) => compound?.displayName ?? ''));
  const lacks: Partial<Record<QcKind, string>> = {
    ccv: `${name} waits for the CCV that follows it${analytes && ` and measures ${analytes}`}.`,
    internalStandard: `${name} has no internal standard.`,
  };
  const noTimes =
    run.timed || kind === 'internalStandard'
      ? ''
      : ' The export gives no usable times, so it must be in the same file.';
  holds.raise({
    code: 'qc-waiting',
    about: `${kind} ${injection.id} ${lacking.map(({ key }) => key).join(' ')}`,
    message: `${lacks[kind] ?? `The run of ${name} still lacks its check: ${QC_LABELS[kind]}${analytes && ` of ${analytes}`}.`}${noTimes}`,
    remedies: [{ kind: 'accept' }],
  });
}

function describeCheck({ kind, name, path, acquiredAt }: QcCheck): string {
  const place = [path, acquiredAt?.replace('T', ' ')].filter(Boolean).join(', ');
  return kind === 'internalStandard'
    ? `The internal standard of "${name}"`
    : `${QC_LABELS[kind]} "${name}" (${place})`;
}

function shortList(names: string[]): string {
  const rest = names.length - MOST_NAMED;
  return listed(rest > 0 ? [...names.slice(0, MOST_NAMED), `${rest} more`] : names);
}
