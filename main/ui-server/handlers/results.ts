import { setImmediate as letOthersRun } from 'node:timers/promises';
import { ORPCError } from '@orpc/server';
import { messageOf } from '../../basics/errors.ts';
import { compareWithLims } from '../../comparison/compare-with-lims.ts';
import { decideMany } from '../../results/batch/decide-many.ts';
import { decide } from '../../results/decide.ts';
import { listResults, resultDetail } from '../views/results.ts';
import { sourceOf } from '../views/source.ts';
import { announcing, procedures } from './procedures.ts';

export const resultHandlers = {
  list: procedures.results.list.handler(({ context, input }) => listResults(context.lab.store, input)),
  get: procedures.results.get.handler(({ context, input }) => resultDetail(context.lab.store, input.id)),
  decide: procedures.results.decide.use(announcing).handler(({ context, input }) => ({
    id: decide(context.lab.review, { ...input, proof: context.proof }),
  })),
  // A stream outlives its middleware, so it announces its changes and explains its failure itself.
  decideMany: procedures.results.decideMany.handler(async function* ({ context, input, signal }) {
    const { lab, proof } = context;
    try {
      for (const step of decideMany(lab.review, { ...input, proof })) {
        yield step;
        await letOthersRun();
        if (signal?.aborted) return;
      }
    } catch (error) {
      lab.log.error({ err: error }, 'Deciding on many results failed');
      const message = `It stopped part way (${messageOf(error)}). The grid shows where each result stands.`;
      throw new ORPCError('INTERNAL_SERVER_ERROR', { message });
    } finally {
      lab.changed();
    }
  }),
  compare: procedures.results.compare.handler(({ context, input }) => compareWithLims(context.lab, input.id)),
  source: procedures.results.source.handler(({ context, input }) => sourceOf(context.lab, input)),
};
