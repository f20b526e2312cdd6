import { decimal } from '../../../shared/decimal.ts';
import type { QpcrSettings } from '../../../shared/method.ts';
import type { Reading } from '../../../shared/readings.ts';
import { ANY_COMPOUND } from '../../../shared/setting-fields.ts';
import type { InstrumentSettings } from '../../../shared/settings.ts';
import { listed } from '../../basics/listed.ts';
import { foldName } from '../../store/mirror.ts';
import { type Amount, doubtUnreadable, type MappedReading, withoutAmount } from './amount.ts';
import type { ConversionContext } from './conversion.ts';
import type { Context } from './input.ts';
import { isInternalStandard } from './internal-standard.ts';
import type { WorkedLine } from './worked.ts';

/** No override makes a cycle number anything else. */
export function isCq({ unit }: Reading, instrument: InstrumentSettings): boolean {
  return [unit ?? instrument.unit, instrument.unitOverride].some((text) => foldName(text ?? '') === 'cq');
}

/** Calls one target in one well present or absent. */
export function callOf(mapped: MappedReading, context: ConversionContext): Amount {
  const { key, reading, compound } = mapped;
  const { qpcr } = context.instrument;
  const cutoff = cutoffOf(compound, context.instrument);
  if (!qpcr || !cutoff) {
    context.holds.raise({
      code: 'qpcr-setup',
      about: qpcr && compound,
      message: qpcr
        ? `${reading.analyte} has no Cq cut-off. Set one in the instrument's qPCR settings.`
        : "A Cq is a cycle number, not a count. In the instrument's settings, give the cut-offs, and say how present and absent are sent.",
      remedies: [{ kind: 'edit-instrument' }],
    });
    return withoutAmount('pending', null);
  }
  if (doubtUnreadable(mapped, context) || doubtNoCycle(mapped, context))
    return withoutAmount('pending', null);

  const cq = cqOf(reading);
  const call = (state: 'present' | 'absent', figure: string, working: string): Amount => ({
    outcome: 'sent',
    state,
    amounts: { value: decimal(figure) },
    working,
    note: null,
  });
  if (cq !== null && decimal(cq).lte(cutoff)) {
    return call(
      'present',
      qpcr.present === 'cq' ? cq : qpcr.present,
      `Cq ${cq}, within the cut-off of ${cutoff}`,
    );
  }

  const fault = controlFault(qpcr, context);
  if (!fault)
    return call('absent', qpcr.absent, cq ? `Cq ${cq}, past the cut-off of ${cutoff}` : 'No amplification');
  context.holds.raise({
    code: 'qpcr-control',
    about: key,
    message: `${reading.analyte} cannot be called absent in ${describeWell(context)}: ${fault} Run it again, or leave the well out.`,
    remedies: [{ kind: 'leave-out', readingKeys: [key] }, { kind: 'edit-instrument' }],
  });
  return withoutAmount('pending', null);
}

/** Some programs write 0 or -1 for no amplification, which would read as the strongest positive there is. */
function doubtNoCycle({ key, reading }: MappedReading, { holds }: Context): boolean {
  if (reading.state === 'not-detected' || cqOf(reading) !== null) return false;
  return holds.raise({
    code: 'impossible-amount',
    about: key,
    message: `${reading.analyte} reads "${reading.raw}", which is no cycle number.`,
    remedies: [{ kind: 'leave-out', readingKeys: [key] }],
  });
}

export function cutoffOf(compound: string, { qpcr }: InstrumentSettings): string | undefined {
  return qpcr?.cutoffs[compound] ?? qpcr?.cutoffs[ANY_COMPOUND];
}

export function cqOf({ state, value }: Reading): string | null {
  return state === 'number' && value !== null && decimal(value).gt(0) ? value : null;
}

function controlFault({ controlCutoff }: QpcrSettings, { injection, instrument }: ConversionContext) {
  const controls = injection.data.readings.filter((reading) => isInternalStandard(reading, instrument));
  if (controls.length === 0) return 'it has no internal control.';
  for (const control of controls) {
    const cq = control.rejected ? null : cqOf(control);
    if (cq === null) return `its internal control, ${control.analyte}, did not amplify.`;
    if (controlCutoff && decimal(cq).gt(controlCutoff)) {
      return `its internal control, ${control.analyte}, came at Cq ${cq}, past ${controlCutoff}.`;
    }
  }
  return null;
}

function describeWell({ injection: { data } }: ConversionContext): string {
  return data.well ? `well ${data.well}` : `"${data.sample}"`;
}

export function isCall({ state }: Pick<WorkedLine, 'state'>): boolean {
  return state === 'present' || state === 'absent';
}

/** The well that speaks for a target: any positive outweighs the negatives, and the earliest leads. */
export function leadingWell(wells: [WorkedLine, ...WorkedLine[]], { holds }: Context): WorkedLine {
  const cycle = ({ reading, correction }: WorkedLine) => decimal(correction?.value ?? reading.value ?? 0);
  const positives = wells.filter(({ state }) => state === 'present');
  const [earliest] = positives.sort((first, second) => cycle(first).comparedTo(cycle(second)));
  if (!earliest) return wells[0];

  if (positives.length < wells.length) {
    holds.raise({
      code: 'wells-disagree',
      about: wells.map(({ key, state }) => `${key} ${state}`).join(' '),
      message: `${earliest.compound?.displayName} is present in ${positives.length} of ${wells.length} wells (${listed(positives.map(({ reading }) => `Cq ${reading.raw}`))}). Accept it as present, or leave out the well that is wrong.`,
      remedies: [{ kind: 'accept' }],
    });
  }
  return earliest;
}
