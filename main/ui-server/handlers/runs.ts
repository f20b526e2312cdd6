import { heldRuns } from '../views/held-runs.ts';
import { runDetail } from '../views/run-detail.ts';
import { runValues } from '../views/run-values.ts';
import { listRuns } from '../views/runs.ts';
import { procedures } from './procedures.ts';

export const runHandlers = {
  list: procedures.runs.list.handler(({ context, input }) => listRuns(context.lab.store, input)),
  held: procedures.runs.held.handler(({ context }) => heldRuns(context.lab.store)),
  get: procedures.runs.get.handler(({ context, input }) => runDetail(context.lab.store, input)),
  values: procedures.runs.values.handler(({ context, input }) => runValues(context.lab.store, input.ids)),
};
