import type { Command } from 'commander';
import type { ClientDetails, LabDetails } from '../../local-lims/admin/organizations.ts';
import { type CommonOptions, orCleared } from './verb.ts';

// What the lab and its clients have in common.

export interface ContactOptions extends CommonOptions {
  name?: string;
  email?: string;
  phone?: string;
  website?: string;
  street?: string;
  street2?: string;
  city?: string;
  state?: string;
  zip?: string;
}

const CONTACT_HELP = `
A first address needs --street, --city, --state and --zip together; after that, each can be changed alone.
An empty value, as in --phone "", clears a detail.`;

export function addContactOptions(command: Command): Command {
  return command
    .option('--email <address>', 'the email address')
    .option('--phone <number>', 'the phone number')
    .option('--website <url>', 'the website, such as https://example.com')
    .option('--street <text>', 'the street address')
    .option('--street2 <text>', 'its second line')
    .option('--city <city>', 'the city')
    .option('--state <letters>', 'the state, in two letters')
    .option('--zip <code>', 'the ZIP code')
    .addHelpText('after', CONTACT_HELP);
}

export function contactOf(options: ContactOptions) {
  return {
    name: options.name,
    email: orCleared(options.email),
    phone: orCleared(options.phone),
    url: orCleared(options.website),
    address: {
      address_line_1: options.street,
      address_line_2: orCleared(options.street2),
      city: options.city,
      state_abbreviation: options.state,
      zipcode: options.zip,
    },
  };
}

type Party = LabDetails | ClientDetails;

export function contactRows(party: Party): [string, string | number | null][] {
  return [
    ['ID', party.id],
    ['Name', party.name],
    ['Email', party.email],
    ['Phone', party.phone],
    ['Website', party.url],
    ['Address', addressLine(party)],
    ['Licences', licenseNumbers(party)],
  ];
}

export function licenseNumbers({ licenses }: Party): string {
  return licenses.map(({ license_number }) => license_number).join(', ');
}

function addressLine({ primary_address: address }: Party): string | null {
  if (!address) return null;
  const region = `${address.state_abbreviation} ${address.zipcode}`.trim();
  return [address.address_line_1, address.address_line_2, address.city, region].filter(Boolean).join(', ');
}
