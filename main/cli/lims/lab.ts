import type { Command } from 'commander';
import type { LabDetails } from '../../local-lims/admin/organizations.ts';
import { columns } from '../columns.ts';
import { addContactOptions, type ContactOptions, contactOf, contactRows } from './contact.ts';
import {
  type CommonOptions,
  type Output,
  orCleared,
  requireChange,
  verb,
  withLims,
  withNewOrExistingLims,
} from './verb.ts';

interface LabOptions extends ContactOptions {
  orderCode?: string;
  publicUrl?: string;
}

export function registerLab(lims: Command): void {
  const lab = lims.command('lab').description("the lab's own details, as printed on certificates");

  verb(lab, 'show', "print the lab's details").action((options: CommonOptions) =>
    withLims(options, (admin) => describe(admin.getLab())),
  );

  const set = verb(lab, 'set', 'change the details given; in a new data folder, start a LIMS').option(
    '--name <name>',
    "the lab's name",
  );
  addContactOptions(set)
    .option('--order-code <letters>', 'the letters in new order IDs, such as the LAB of 2603LAB0142')
    .option(
      '--public-url <url>',
      "where clients reach this LIMS; it goes into certificates' QR codes and emails",
    )
    .hook('preAction', requireChange)
    .action((options: LabOptions) => {
      const changes = {
        ...contactOf(options),
        order_code: options.orderCode,
        public_url: orCleared(options.publicUrl),
      };
      return withNewOrExistingLims(options, (admin) => describe(admin.setLab(changes)));
    });
}

function describe(lab: LabDetails): Output {
  const rows = [...contactRows(lab), ['Order code', lab.order_code], ['Public URL', lab.public_url]];
  return { value: lab, text: columns(rows) };
}
