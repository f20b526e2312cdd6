import { type Command, Option } from 'commander';
import type { ClientDetails } from '../../local-lims/admin/organizations.ts';
import { API_ACCESS, type ApiAccess } from '../../local-lims/database/organizations.ts';
import { columns } from '../columns.ts';
import { addContactOptions, type ContactOptions, contactOf, contactRows, licenseNumbers } from './contact.ts';
import { type CommonOptions, holderOf, type Output, requireChange, verb, withLims } from './verb.ts';

interface ClientOptions extends ContactOptions {
  apiAccess?: ApiAccess;
  training?: boolean;
}

interface NewClientOptions extends ClientOptions {
  name: string;
  licence?: string;
  license?: string;
}

const CLIENT_ARGUMENT = ['<client>', "the client's ID or name"] as const;

export function registerClients(lims: Command): void {
  const client = lims.command('client').description('the companies that send samples, and their API access');

  verb(client, 'list', 'list the clients').action((options: CommonOptions) =>
    withLims(options, (admin) => list(admin.listClients())),
  );

  verb(client, 'show', "print a client's details")
    .argument(...CLIENT_ARGUMENT)
    .action((reference: string, options: CommonOptions) =>
      withLims(options, (admin) => describe(admin.getClient(holderOf(admin, reference)))),
    );

  const add = verb(client, 'add', 'add a client')
    .requiredOption('--name <name>', "the client's name (required)")
    .option('--licence <number>', 'its licence number; also spelled --license')
    .addOption(new Option('--license <number>', 'the same as --licence').conflicts('licence').hideHelp());
  addClientOptions(add).action((options: NewClientOptions) => {
    const number = options.licence ?? options.license;
    const license = number === undefined ? undefined : { license_number: number };
    const details = { ...detailsOf(options), name: options.name, license };
    return withLims(options, (admin) => describe(admin.addClient(details)));
  });

  const set = verb(client, 'set', 'change a client')
    .argument(...CLIENT_ARGUMENT)
    .option('--name <name>', 'its new name');
  addClientOptions(set)
    .option('--no-training', 'mark it as a real client')
    .hook('preAction', requireChange)
    .action((reference: string, options: ClientOptions) =>
      withLims(options, (admin) => describe(admin.setClient(holderOf(admin, reference), detailsOf(options)))),
    );
}

function addClientOptions(command: Command): Command {
  const access = new Option(
    '--api-access <access>',
    "whether the client's keys work; only allowed lets them in",
  );
  return addContactOptions(command)
    .addOption(access.choices(API_ACCESS))
    .option('--training', 'mark it as a client for practice');
}

function detailsOf(options: ClientOptions) {
  return { ...contactOf(options), api_access: options.apiAccess, training: options.training };
}

function describe(client: ClientDetails): Output {
  const rows = [
    ...contactRows(client),
    ['API access', client.api_access],
    ['Training', client.training ? 'yes' : 'no'],
  ];
  return { value: client, text: columns(rows) };
}

function list(clients: ClientDetails[]): Output {
  const rows = clients.map((client) => [
    client.id,
    client.name,
    client.email,
    licenseNumbers(client),
    client.api_access,
  ]);
  return { value: clients, text: columns([['ID', 'Name', 'Email', 'Licences', 'API access'], ...rows]) };
}
