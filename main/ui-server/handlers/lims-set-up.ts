import { PAGE_SIZE } from '../../../shared/contract/common.ts';
import { UserError } from '../../basics/errors.ts';
import { changedMail, mailView, savedMail } from '../../lims-set-up/mail.ts';
import { clientView, contactInput, labView, licenceView, packageView } from '../../lims-set-up/views.ts';
import { saveSmtpSettings } from '../../local-lims/mail/smtp-settings.ts';
import { TEST_TYPES } from '../../local-lims/reference/test-types.ts';
import { limsKeyHandlers } from './lims-keys.ts';
import { announcing, procedures } from './procedures.ts';

const calls = procedures.limsSetUp;

export const limsSetUpHandlers = {
  ...limsKeyHandlers,

  lab: calls.lab.handler(({ context }) => labView(context.lab.limsSetUp.admin.getLab())),

  saveLab: calls.saveLab.use(announcing).handler(async ({ context, input: { analyst, fields } }) => {
    const { limsSetUp } = context.lab;
    const before = labView(limsSetUp.admin.getLab());
    const saved = limsSetUp.admin.setLab({
      ...contactInput(fields, before),
      order_code: fields.orderCode,
      public_url: fields.publicUrl || null,
    });
    await limsSetUp.record({
      actor: analyst,
      summary: "Changed the lab's details",
      before,
      after: labView(saved),
    });
  }),

  clients: calls.clients.handler(({ context, input: { search, page } }) => {
    const found = context.lab.limsSetUp.admin
      .listClients()
      .map(clientView)
      .filter(({ name, email, licences }) =>
        [name, email, ...licences.map(({ number }) => number)].some((text) =>
          text.toLowerCase().includes(search.toLowerCase()),
        ),
      )
      .sort((first, second) => first.name.localeCompare(second.name));
    return { items: found.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE), total: found.length };
  }),

  saveClient: calls.saveClient
    .use(announcing)
    .handler(async ({ context, input: { analyst, id, fields } }) => {
      const { limsSetUp } = context.lab;
      const { admin } = limsSetUp;
      const before = id === undefined ? undefined : clientView(admin.getClient(id));
      const details = {
        ...contactInput(fields, before),
        api_access: fields.apiAccess,
        training: fields.training,
      };
      const after = clientView(before ? admin.setClient(before.id, details) : admin.addClient(details));
      const summary = `${before ? 'Changed' : 'Added'} the client ${after.name}`;
      await limsSetUp.record({ actor: analyst, summary, before, after });
      return { id: after.id };
    }),

  saveLicence: calls.saveLicence.use(announcing).handler(async ({ context, input }) => {
    const { analyst, id, holderId, fields } = input;
    const { limsSetUp } = context.lab;
    const { admin } = limsSetUp;
    const lab = admin.getLab();
    const holder = holderId === lab.id ? lab : admin.getClient(holderId);
    const before = holder.licenses.map(licenceView).find((licence) => licence.id === id);
    if (id !== undefined && !before) throw new UserError(`${holder.name} has no such licence.`);
    // A new licence takes the LIMS's default for what is left empty.
    const orDefault = (typed: string) => (before || typed ? typed : undefined);
    const details = {
      license_number: fields.number,
      license_code: fields.code || null,
      nickname: orDefault(fields.nickname),
      license_designation_name: orDefault(fields.designation),
      license_type_name: orDefault(fields.type),
    };
    const after = licenceView(
      before ? admin.setLicense(before.id, details) : admin.addLicense(holderId, details),
    );
    const summary = `${before ? 'Changed' : 'Added'} the licence ${after.number} of ${holder.name}`;
    await limsSetUp.record({ actor: analyst, summary, before, after });
  }),

  packages: calls.packages.handler(({ context }) => ({
    packages: context.lab.limsSetUp.admin.listPackages().map(packageView),
    testTypes: TEST_TYPES,
  })),

  savePackage: calls.savePackage
    .use(announcing)
    .handler(async ({ context, input: { analyst, id, fields } }) => {
      const { limsSetUp } = context.lab;
      const { admin } = limsSetUp;
      const before = admin
        .listPackages()
        .map(packageView)
        .find((found) => found.id === id);
      const details = {
        name: fields.name,
        description: fields.description,
        tests: fields.testTypeIds,
        price_cents: fields.priceCents,
        minimum_quantity: fields.minimumQuantity,
      };
      const after = packageView(
        id === undefined
          ? admin.addPackage(details)
          : admin.setPackage(id, { ...details, active: fields.active }),
      );
      const verb = before?.active && !after.active ? 'Retired' : 'Changed';
      const summary = `${before ? verb : 'Added'} the test package ${after.name}`;
      await limsSetUp.record({ actor: analyst, summary, before, after });
      return { id: after.id };
    }),

  mail: calls.mail.handler(({ context: { lab } }) => {
    lab.limsSetUp.requireInUse();
    const { settings, problem } = savedMail(lab.dataDir);
    return { smtp: mailView(settings), problem };
  }),

  saveMail: calls.saveMail.use(announcing).handler(async ({ context: { lab }, input: { analyst, smtp } }) => {
    lab.limsSetUp.requireInUse();
    if (lab.demo) throw new UserError('A demo lab never sends email.');
    const { settings: before } = savedMail(lab.dataDir);
    const after = smtp && changedMail(smtp, before);
    saveSmtpSettings(lab.dataDir, after);
    const summary = after ? 'Changed the mail settings' : 'Switched mail off';
    await lab.limsSetUp.record({ actor: analyst, summary, before: mailView(before), after: mailView(after) });
    if (smtp?.password || smtp?.ca) {
      const entered = smtp.password ? 'a password' : 'a certificate authority';
      await lab.limsSetUp.record({ actor: analyst, summary: `Entered ${entered} for the mail server` });
    }
  }),
};
