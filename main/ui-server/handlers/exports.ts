import { addFile } from '../../added-files/add-export.ts';
import { dismissExport } from '../../intake/recording/dismiss.ts';
import { exportSummary, listExports } from '../views/exports.ts';
import { listFates } from '../views/injection-fates.ts';
import { announcing, procedures } from './procedures.ts';

export const exportHandlers = {
  list: procedures.exports.list.handler(({ context, input }) => listExports(context.lab.store, input)),
  get: procedures.exports.get.handler(({ context, input }) => exportSummary(context.lab.store, input.id)),
  injections: procedures.exports.injections.handler(({ context, input }) =>
    listFates(context.lab.store, input),
  ),
  add: procedures.exports.add.use(announcing).handler(({ context, input }) => addFile(context.lab, input)),
  readAgain: procedures.exports.readAgain.handler(async ({ context, input }) => ({
    refusal: await context.lab.intake.readAgain(input.id, input.analyst),
  })),
  dismiss: procedures.exports.dismiss
    .use(announcing)
    .handler(({ context, input }) => dismissExport(context.lab.store, input.analyst, input.id)),
};
