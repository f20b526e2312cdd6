import type { Reading } from '../../../shared/readings.ts';
import { UserError } from '../../basics/errors.ts';
import type { Cell } from './cells.ts';
import { startsNonZero } from './characters.ts';
import type { DraftReading } from './draft.ts';
import type { ReadFigure } from './numbers.ts';

/** Adds what batch QC and review need to know of a reading, beside its amount. */
export function addExtras(reading: Reading, draft: DraftReading, readFigure: ReadFigure): void {
  const nominal = certainFigure(draft.nominal, readFigure);
  const response = certainFigure(draft.response, readFigure);
  if (draft.internalStandard) reading.internalStandard = true;
  if (draft.rejected) reading.rejected = true;
  if (nominal && startsNonZero(nominal)) reading.nominal = nominal;
  if (response) reading.response = response;
  if (draft.flags?.text) reading.flags = draft.flags.text;
}

/** One that is in doubt is left out, since a check that needs it then says so, and no other does. */
function certainFigure(cell: Cell | undefined, readFigure: ReadFigure): string | undefined {
  try {
    const figure = cell && readFigure(cell);
    return figure && !figure.bound && !figure.suffix ? figure.value : undefined;
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}
