import { auditFile } from '../../audit/export.ts';
import { readNotedHead } from '../../audit/noted-head.ts';
import { findEntries, listActors } from '../../audit/search.ts';
import { verifyAudit } from '../../audit/verify.ts';
import { UserError } from '../../basics/errors.ts';
import { procedures } from './procedures.ts';

export const auditHandlers = {
  list: procedures.audit.list.handler(({ context, input, signal }) =>
    findEntries(context.lab.store, input, signal),
  ),
  actors: procedures.audit.actors.handler(({ context }) => listActors(context.lab.store)),
  verify: procedures.audit.verify.handler(({ context: { lab }, input }) => {
    const expected = input && readNotedHead(input.expected);
    if (expected === null)
      throw new UserError('Give it as the report showed it: a number, a colon and the whole hash.');
    return verifyAudit(lab.store, lab.dataDir, expected);
  }),
  exportFile: procedures.audit.exportFile.handler(({ context, input }) =>
    auditFile(context.lab.store, input, input.format),
  ),
};
