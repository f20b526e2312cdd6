import type { Command } from 'commander';
import type { IssuedKey, KeyDetails } from '../../local-lims/admin/keys.ts';
import { columns } from '../columns.ts';
import { type CommonOptions, holderOf, type Output, parseId, requireChange, verb, withLims } from './verb.ts';

interface KeyOptions extends CommonOptions {
  client?: string;
  label?: string;
  signing?: boolean;
}

const ID_ARGUMENT = ['<id>', "the key's ID in the list", parseId] as const;
const LABEL_HELP = "who or what uses it; the user name in orders' logs";
const NO_SIGNING_HELP = 'accept the key alone, without a signature; anyone who sees the key can then use it';

export function registerKeys(lims: Command): void {
  const key = lims.command('key').description('API keys, for other benches, scripts and clients');

  verb(key, 'list', 'list the keys, without their secrets').action((options: CommonOptions) =>
    withLims(options, (admin) => describe(admin.listKeys())),
  );

  verb(key, 'add', 'make a key, and print its secret this once')
    .requiredOption('--label <text>', `${LABEL_HELP} (required)`)
    .option(
      '--client <client>',
      "make it for this client, by ID or name; without it, the key has the lab's full access",
    )
    .option('--no-signing', NO_SIGNING_HELP)
    .action(({ client, label, signing, ...options }: KeyOptions & { label: string }) =>
      withLims(options, (admin) => reveal(admin.addKey(holderOf(admin, client), { label, signing }))),
    );

  verb(key, 'set', "change a key's label, or switch its signing on or off")
    .argument(...ID_ARGUMENT)
    .option('--label <text>', LABEL_HELP)
    .option('--signing', 'require signed requests')
    .option('--no-signing', NO_SIGNING_HELP)
    .hook('preAction', requireChange)
    .action((id: number, { label, signing, ...options }: KeyOptions) =>
      withLims(options, (admin) => describe(admin.setKey(id, { label, signing }))),
    );

  verb(key, 'renew', 'replace a key and its secret; the old pair stops working at once')
    .argument(...ID_ARGUMENT)
    .action((id: number, options: CommonOptions) => withLims(options, (admin) => reveal(admin.renewKey(id))));

  verb(key, 'revoke', "end a key for good; the app's own key can only be renewed")
    .argument(...ID_ARGUMENT)
    .action((id: number, options: CommonOptions) =>
      withLims(options, (admin) => describe(admin.revokeKey(id))),
    );
}

function describe(value: KeyDetails | KeyDetails[]): Output {
  const rows = [value]
    .flat()
    .map((key) => [
      key.id,
      key.label,
      `${key.organizationName} (${key.kind})`,
      `${key.keyStart}...`,
      key.signing ? 'on' : 'off',
      stateOf(key),
    ]);
  return { value, text: columns([['ID', 'Label', 'For', 'Key', 'Signing', 'State'], ...rows]) };
}

function stateOf({ revokedAt, own, apiAccess }: KeyDetails): string {
  if (revokedAt) return `revoked ${revokedAt.slice(0, 'YYYY-MM-DD'.length)}`;
  if (apiAccess !== 'allowed') return `access ${apiAccess}`;
  return own ? "active, the app's own" : 'active';
}

function reveal(key: IssuedKey): Output {
  const details = columns([
    ['ID', key.id],
    ['Label', key.label],
    ['For', `${key.organizationName} (${key.kind})`],
    ['API key', key.apiKey],
    ['API secret', key.apiSecret],
  ]);
  return { value: key, text: `${details}\n\nCopy the key and the secret now: they are not shown again.` };
}
