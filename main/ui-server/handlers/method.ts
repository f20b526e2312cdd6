import { UserError } from '../../basics/errors.ts';
import { methodChoices } from '../../settings/method/choices.ts';
import { readRanges } from '../../settings/method/read-ranges.ts';
import { currentLims } from '../../store/connection.ts';
import { procedures } from './procedures.ts';

export const methodHandlers = {
  choices: procedures.method.choices.handler(({ context, input }) =>
    methodChoices(context.lab.review, input.categories, input.instrumentId),
  ),

  readRanges: procedures.method.readRanges.handler(({ context: { lab }, input }) => {
    const { compounds, mapAnalyte } = lab.review.catalogues.of(currentLims(lab.store));
    if (compounds.length === 0) {
      throw new UserError(
        "The LIMS's list of compounds has not been loaded yet. Paste once it is connected.",
      );
    }
    return readRanges(input, mapAnalyte);
  }),
};
