import type { Command } from 'commander';
import type { License } from '../../local-lims/database/organizations.ts';
import { columns } from '../columns.ts';
import {
  type CommonOptions,
  holderOf,
  type Output,
  orCleared,
  parseId,
  requireChange,
  verb,
  withLims,
} from './verb.ts';

interface LicenseOptions extends CommonOptions {
  client?: string;
  number?: string;
  code?: string;
  nickname?: string;
  designation?: string;
  type?: string;
}

const CLIENT_OPTION = ['--client <client>', "a client's ID or name; without it, the lab itself"] as const;

export function registerLicenses(lims: Command): void {
  const licence = lims
    .command('licence')
    .alias('license')
    .description("the lab's licences, and its clients'");

  verb(licence, 'list', "list the lab's licences, or a client's")
    .option(...CLIENT_OPTION)
    .action((options: LicenseOptions) =>
      withLims(options, (admin) => describe(admin.listLicenses(holderOf(admin, options.client)))),
    );

  const add = verb(licence, 'add', 'add a licence; the first one replaces the placeholder')
    .option(...CLIENT_OPTION)
    .requiredOption('--number <number>', 'the licence number (required)');
  addLicenseOptions(add).action((options: LicenseOptions & { number: string }) => {
    const license = { ...detailsOf(options), license_number: options.number };
    return withLims(options, (admin) => describe(admin.addLicense(holderOf(admin, options.client), license)));
  });

  const set = verb(licence, 'set', 'correct a licence, also on the orders placed under it')
    .argument('<id>', "the licence's ID", parseId)
    .option('--number <number>', 'the licence number');
  addLicenseOptions(set)
    .hook('preAction', requireChange)
    .action((id: number, options: LicenseOptions) =>
      withLims(options, (admin) => describe(admin.setLicense(id, detailsOf(options)))),
    );
}

function addLicenseOptions(command: Command): Command {
  return command
    .option('--designation <text>', 'such as Adult Use or Medical')
    .option('--type <text>', 'such as Testing Facility or Cultivation Center')
    .option('--nickname <text>', 'a name to tell it from other licences')
    .option('--code <code>', 'the licence code, in states that have one');
}

function detailsOf(options: LicenseOptions) {
  return {
    license_number: options.number,
    license_code: orCleared(options.code),
    nickname: options.nickname,
    license_designation_name: options.designation,
    license_type_name: options.type,
  };
}

function describe(value: License | License[]): Output {
  const rows = [value]
    .flat()
    .map((license) => [
      license.id,
      license.license_number,
      license.license_designation_name,
      license.license_type_name,
      license.nickname,
      license.license_code,
    ]);
  return { value, text: columns([['ID', 'Number', 'Designation', 'Type', 'Nickname', 'Code'], ...rows]) };
}
