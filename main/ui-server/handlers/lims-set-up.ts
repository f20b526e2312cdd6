import { addKey, changeKey, listKeys, renewKey, revokeKey } from '../../lims-set-up/keys.ts';
import { readMail, saveMail } from '../../lims-set-up/mail.ts';
import { listClients, saveClient, saveLab, saveLicence } from '../../lims-set-up/organizations.ts';
import { listPackages, savePackage } from '../../lims-set-up/packages.ts';
import { labView } from '../../lims-set-up/views.ts';
import { TEST_TYPES } from '../../local-lims/reference/test-types.ts';
import { announcing, procedures } from './procedures.ts';

const calls = procedures.limsSetUp;

export const limsSetUpHandlers = {
  lab: calls.lab.handler(({ context }) => labView(context.lab.limsSetUp.admin.getLab())),
  saveLab: calls.saveLab
    .use(announcing)
    .handler(({ context, input }) => saveLab(context.lab.limsSetUp, input)),
  clients: calls.clients.handler(({ context, input }) => listClients(context.lab.limsSetUp, input)),
  saveClient: calls.saveClient
    .use(announcing)
    .handler(({ context, input }) => saveClient(context.lab.limsSetUp, input)),
  saveLicence: calls.saveLicence
    .use(announcing)
    .handler(({ context, input }) => saveLicence(context.lab.limsSetUp, input)),

  packages: calls.packages.handler(({ context }) => ({
    packages: listPackages(context.lab.limsSetUp),
    testTypes: TEST_TYPES,
  })),
  savePackage: calls.savePackage
    .use(announcing)
    .handler(({ context, input }) => savePackage(context.lab.limsSetUp, input)),

  keys: calls.keys.handler(({ context }) => listKeys(context.lab.limsSetUp)),
  addKey: calls.addKey.use(announcing).handler(({ context, input }) => addKey(context.lab.limsSetUp, input)),
  changeKey: calls.changeKey
    .use(announcing)
    .handler(({ context, input }) => changeKey(context.lab.limsSetUp, input)),
  renewKey: calls.renewKey
    .use(announcing)
    .handler(({ context, input }) => renewKey(context.lab.limsSetUp, input)),
  revokeKey: calls.revokeKey
    .use(announcing)
    .handler(({ context, input }) => revokeKey(context.lab.limsSetUp, input)),

  mail: calls.mail.handler(({ context }) => readMail(context.lab)),
  saveMail: calls.saveMail
    .use(announcing)
    .handler(({ context, input }) => saveMail(context.lab, input.analyst, input.smtp)),
};
