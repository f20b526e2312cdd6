import type {
  ClientView,
  Contact,
  KeyView,
  LabView,
  Licence,
  PackageView,
} from '../../shared/contract/lims-set-up.ts';
import type { KeyDetails } from '../local-lims/admin/keys.ts';
import type { ClientDetails, LabDetails } from '../local-lims/admin/organizations.ts';
import type { PackageDetails } from '../local-lims/admin/packages.ts';
import type { License } from '../local-lims/database/organizations.ts';
import { isPlaceholderLicense, NO_ADDRESS } from '../local-lims/seed/lab.ts';

// The administration's records as the forms show them, and the forms' fields as it takes them.

export function labView(lab: LabDetails): LabView {
  return { ...holderView(lab), orderCode: lab.order_code ?? '', publicUrl: lab.public_url ?? '' };
}

export function clientView(client: ClientDetails): ClientView {
  return { ...holderView(client), apiAccess: client.api_access, training: client.training };
}

function holderView({ id, name, email, phone, url, primary_address, licenses }: LabDetails | ClientDetails) {
  const address = primary_address?.address_line_1 === NO_ADDRESS.address_line_1 ? null : primary_address;
  return {
    id,
    name,
    email: email ?? '',
    phone: phone ?? '',
    website: url ?? '',
    street: address?.address_line_1 ?? '',
    street2: address?.address_line_2 ?? '',
    city: address?.city ?? '',
    state: address?.state_abbreviation ?? '',
    zip: address?.zipcode ?? '',
    licences: licenses.filter((licence) => !isPlaceholderLicense(licence)).map(licenceView),
  };
}

/** An address may stay unentered, but one that was entered cannot be emptied: orders rest on it. */
export function contactInput(fields: Contact, before?: Contact) {
  const { name, email, phone, website, street, street2, city, state, zip } = fields;
  const hasAddress = [street, street2, city, state, zip, before?.street].some(Boolean);
  const address = {
    address_line_1: street,
    address_line_2: street2 || null,
    city,
    state_abbreviation: state,
    zipcode: zip,
  };
  return {
    name,
    email: email || null,
    phone: phone || null,
    url: website || null,
    ...(hasAddress && { address }),
  };
}

export function licenceView(licence: License): Licence {
  return {
    id: licence.id,
    number: licence.license_number,
    designation: licence.license_designation_name,
    type: licence.license_type_name,
    nickname: licence.nickname,
    code: licence.license_code ?? '',
  };
}

export function packageView(details: PackageDetails): PackageView {
  return {
    id: details.id,
    name: details.name,
    description: details.description,
    testTypeIds: details.test_types.map(({ id }) => id),
    priceCents: details.price_cents,
    minimumQuantity: details.minimum_quantity ?? 0,
    active: details.active,
  };
}

export function keyView(key: KeyDetails): KeyView {
  const { id, label, signing, kind, organizationName, keyStart, own, revokedAt } = key;
  return { id, label, signing, kind, organizationName, keyStart, own, revoked: revokedAt !== null };
}
