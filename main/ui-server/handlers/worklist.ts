import { MOST_WORKLIST_SAMPLES } from '../../../shared/contract/worklist.ts';
import { UserError } from '../../basics/errors.ts';
import { samplesToMeasure } from '../../orders/worklist/candidates.ts';
import { exportWorklist, worklistSettings } from '../../orders/worklist/export.ts';
import { sequenceOf } from '../../orders/worklist/sequence.ts';
import { procedures } from './procedures.ts';

const { worklist } = procedures;

export const worklistHandlers = {
  settings: worklist.settings.handler(({ context, input }) =>
    worklistSettings(context.lab.store, input.instrumentId),
  ),
  samples: worklist.samples.handler(({ context, input }) => {
    const samples = samplesToMeasure(context.lab.store, input);
    return { items: samples.slice(0, MOST_WORKLIST_SAMPLES), total: samples.length };
  }),
  preview: worklist.preview.handler(({ context, input }) => {
    try {
      return { rows: sequenceOf(context.lab.store, input), fault: null };
    } catch (error) {
      if (error instanceof UserError) return { rows: [], fault: error.message };
      throw error;
    }
  }),
  export: worklist.export.handler(({ context, input }) => exportWorklist(context.lab.store, input)),
};
