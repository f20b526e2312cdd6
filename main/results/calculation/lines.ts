import { isUntested, type Reading } from '../../../shared/readings.ts';
import type { Correction } from '../../../shared/workings.ts';
import type { Mapping } from '../analytes/mapper.ts';
import { type Amount, amountOf, withoutAmount } from './amount.ts';
import type { ConversionContext, ReadingContext } from './conversion.ts';
import { isInternalStandard } from './internal-standard.ts';
import { callOf, isCq } from './qpcr.ts';
import type { WorkedLine } from './worked.ts';

/** A line for each reading of the injection, apart from those of the instrument's other categories. */
export function linesOf(context: ConversionContext): WorkedLine[] {
  const { injection, instrument, catalogue, category, choices } = context;
  const occurrences = new Map<string, number>();
  const shared: ReadingContext = { ...context, conversions: new Map(), ranges: new Map() };
  const lines: WorkedLine[] = [];
  for (const reading of injection.data.readings) {
    // Keyed by label and not by position, so that a choice survives rows being added to the file.
    const occurrence = (occurrences.get(reading.analyte) ?? 0) + 1;
    occurrences.set(reading.analyte, occurrence);
    const key = `${injection.id}/${reading.analyte}/${occurrence}`;

    const mapping = catalogue.mapAnalyte(reading.analyte, instrument);
    if (mapping.kind === 'compound' && mapping.category !== category) continue;
    const compound =
      mapping.kind === 'compound' && !isInternalStandard(reading, instrument) ? mapping.compound : null;
    const correction = choices.corrections[key] ?? null;
    const holds = context.holds.draft();
    lines.push({
      key,
      injectionId: injection.id,
      reading,
      correction,
      compound: compound && { name: compound.name, displayName: compound.displayName },
      ...outcomeOf(key, corrected(reading, correction), mapping, { ...shared, holds }),
      doubts: holds.all,
    });
  }
  return lines;
}

/** The figure replaces the cell and the instrument's marks on it. Its unit and limits stay. */
function corrected(reading: Reading, correction: Correction | null): Reading {
  if (!correction) return reading;
  const { analyte, unit, at, lod, loq, internalStandard } = reading;
  const { value } = correction;
  return { analyte, unit, at, lod, loq, internalStandard, state: 'number', value, raw: value };
}

function outcomeOf(key: string, reading: Reading, mapping: Mapping, context: ReadingContext): Amount {
  const { instrument, choices, holds } = context;
  if (isInternalStandard(reading, instrument)) {
    return withoutAmount('left-out', isCq(reading, instrument) ? 'Internal control.' : 'Internal standard.');
  }
  if (mapping.kind === 'left-out') return withoutAmount('left-out', "Left out by the instrument's settings.");
  if (choices.leftOut.includes(key)) return withoutAmount('left-out', 'Left out in review.');
  if (isUntested(reading)) return withoutAmount('left-out', 'No result: not tested.', 'not-tested');
  if (mapping.kind === 'compound') {
    const mapped = { key, reading, compound: mapping.compound.name };
    return isCq(reading, instrument) ? callOf(mapped, context) : amountOf(mapped, context);
  }

  holds.raise({
    code: 'unknown-analyte',
    about: reading.analyte,
    message: mapping.reason,
    remedies: [{ kind: 'map-analyte', label: reading.analyte, suggestions: mapping.suggestions }],
  });
  return withoutAmount('pending', 'Not mapped to a compound.');
}
