import { importSheet, previewSheet } from '../../added-files/import-sheet.ts';
import { keepRows, withdrawRows, withdrawSheet } from '../../prep/decide-rows.ts';
import { blankTemplate } from '../../prep/template.ts';
import { listRows, listSheets } from '../views/prep.ts';
import { announcing, procedures } from './procedures.ts';

export const prepHandlers = {
  sheets: procedures.prep.sheets.handler(({ context, input }) => listSheets(context.lab.store, input)),
  rows: procedures.prep.rows.handler(({ context, input }) => listRows(context.lab.store, input)),
  preview: procedures.prep.preview.handler(({ context, input }) => previewSheet(context.lab, input)),
  import: procedures.prep.import
    .use(announcing)
    .handler(({ context, input }) => importSheet(context.lab, input)),
  withdrawSheet: procedures.prep.withdrawSheet
    .use(announcing)
    .handler(({ context, input }) => withdrawSheet(context.lab.review, input)),
  withdrawRows: procedures.prep.withdrawRows
    .use(announcing)
    .handler(({ context, input }) => withdrawRows(context.lab.review, input)),
  keepRows: procedures.prep.keepRows
    .use(announcing)
    .handler(({ context, input }) => keepRows(context.lab.review, input)),
  template: procedures.prep.template.handler(blankTemplate),
};
