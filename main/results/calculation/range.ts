import { type Decimal, decimal } from '../../../shared/decimal.ts';
import { parseInstrumentUnit } from '../../../shared/instrument-units.ts';
import { convert } from '../../../shared/lims/units.ts';
import type { Range } from '../../../shared/method.ts';
import { ANY_COMPOUND } from '../../../shared/setting-fields.ts';
import { remember } from '../remember.ts';
import { type ConversionContext, type ReadingContext, sampleUnitOf } from './conversion.ts';
import type { ScaledRange } from './worked.ts';

/** The lab's LOD, LOQ and top of the range, in the report unit for this injection. Null while a hold stands. */
export function scaledRange(compound: string, context: ReadingContext): ScaledRange | null {
  const key = context.instrument.ranges?.analytes[compound] ? compound : ANY_COMPOUND;
  return remember(context.ranges, key, () => scale(key, context));
}

function scale(key: string, context: ConversionContext): ScaledRange | null {
  const { ranges } = context.instrument;
  const range: Range = { ...ranges?.analytes[ANY_COMPOUND], ...ranges?.analytes[key] };
  if (!ranges || !(range.lod ?? range.loq ?? range.top)) return {};
  const ratio = scaledFromVial(ranges.unit, context);
  if (!ratio) return null;
  const scaled = (figure: string | undefined) => (figure ? ratio.times(figure) : undefined);
  return { lod: scaled(range.lod), loq: scaled(range.loq), max: scaled(range.top) };
}

/** What one `unit` in the solution as injected comes to in the sample. */
export function scaledFromVial(unit: string, context: ConversionContext): Decimal | null {
  const { instrument, scaling, injection, reportUnit, weights, holds } = context;
  const parsed = parseInstrumentUnit(unit);
  const source = parsed && sampleUnitOf(parsed, instrument, false);
  const ratio = source && convert(source.scale, source.unit, reportUnit, weights);
  if (!ratio) {
    holds.raise({
      code: 'unusable-unit',
      about: `ranges ${unit}`,
      message: `The instrument's ranges are in ${unit}, which under the basis ${instrument.basis} cannot be taken to ${reportUnit}.`,
      remedies: [{ kind: 'edit-instrument' }],
    });
    return null;
  }
  if (scaling.wholeFactor) return decimal(ratio).times(scaling.wholeFactor);

  const unknown = scaling.uses.filter(({ value }) => value === null).map(({ factor }) => factor);
  const canType = unknown.length > 0 && !instrument.ranges?.dilutionIsOverall;
  holds.raise({
    code: 'missing-prep',
    about: `${injection.id} ranges`,
    message: `The LOD and LOQ of "${injection.data.sample}" cannot be scaled, since its numbers include factors that are not all known. If the export's dilution is the overall factor, say so in the instrument's ranges. Otherwise give its whole prep.`,
    remedies: canType
      ? [{ kind: 'enter-prep', injectionId: injection.id, factors: unknown }, { kind: 'edit-instrument' }]
      : [{ kind: 'edit-instrument' }],
  });
  return null;
}
