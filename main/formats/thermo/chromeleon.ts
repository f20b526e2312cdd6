import { UserError } from '../../basics/errors.ts';
import { isBlank } from '../table/amounts.ts';
import type { Table } from '../table/cells.ts';
import type { DraftInjection, DraftReading, Format, Warn } from '../table/draft.ts';
import { isNonZero, isOne, requireAmounts } from '../table/peaks.ts';
import { addView, agree } from '../table/repeats.ts';
import { hasRow } from '../table/row-tests.ts';
import { isPeakHeader, opensInjection, readPeakTables } from './chromeleon-injection.ts';
import { hasSummary, readSummaries } from './chromeleon-summary.ts';
import { withUnrunUntested } from './chromeleon-unrun.ts';
import { ADVICE } from './conventions.ts';

/** A Chromeleon report: summary tables of a sequence, peak tables of single injections, or both. */
export const chromeleon: Format = {
  id: 'thermo-chromeleon-xls',
  name: 'Thermo Chromeleon report',
  conventions: {
    noPeak: /^n\.a\.$/i,
    types: [
      ['standard', /^calibration standard$/i],
      ['qc', /^(check standard|validat(e|ion))$/i],
      ['blank', /^matrix$/i],
    ],
  },
  recognises: (table) => hasSummary(table) || (hasRow(table, opensInjection) && hasRow(table, isPeakHeader)),
  read,
};

function read(table: Table, warn: Warn): DraftInjection[] {
  const sequence = readSummaries(table);
  // A peak table usually shows whichever injection of the summary was selected.
  const others = readPeakTables(table).filter((view) => {
    const namesakes = sequence.filter(({ fields }) => fields.sample?.text === view.fields.sample?.text);
    const [same, rival] = namesakes.filter((injection) => agree(injection, view));
    if (same && !rival) addView(same, view);
    return !same;
  });
  const injections = [...withUnrunUntested(sequence, warn), ...others].filter(
    ({ readings }) => readings.length > 0,
  );
  if (injections.length === 0) {
    throw new UserError(
      'This Chromeleon report has no "Amount" column with results under it. Areas and "Rel.Amount" are no concentrations: add "Amount" to the report, and export it again.',
    );
  }
  const judged = injections.map((injection) => ({
    ...injection,
    applied: appliedIn(injection),
    readings: injection.readings.map(flagged),
  }));
  return requireAmounts(judged, ADVICE);
}

function flagged(reading: DraftReading): DraftReading {
  return isBlank(reading.amount) && isNonZero(reading.response)
    ? { ...reading, flag: 'uncalibrated' }
    : reading;
}

/** Chromeleon always divides by the weight, but a weight of 1 means that none was entered. */
function appliedIn({ fields: { mass } }: DraftInjection): DraftInjection['applied'] {
  const isWeighed = mass !== undefined && /\d/.test(mass.text) && !isOne(mass);
  return { dilution: true, ...(isWeighed && { mass: true }) };
}
