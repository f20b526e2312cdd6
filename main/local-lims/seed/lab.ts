import { CATEGORIES, CATEGORY_NAMES, type Category } from '../../../shared/lims/categories.ts';
import type { Database } from '../../data-folder/sqlite.ts';
import { addKey } from '../database/keys.ts';
import { addClient, addLab, type NewOrganization, type Party } from '../database/organizations.ts';
import { timestampOf } from '../database/rows.ts';
import { addPackage } from '../database/test-packages.ts';
import { CATEGORY_TEST_TYPES } from '../reference/test-types.ts';

const NOT_ENTERED = 'Not entered';
const IN_HOUSE = 'In-house';

// An order needs an address and both parties' licences, so these stand in until the real ones are entered.
export const NO_ADDRESS = { address_line_1: NOT_ENTERED, city: '', state_abbreviation: '', zipcode: '' };
export const NO_LAB_LICENSE = license(NOT_ENTERED, 'Other', 'Testing Facility');
export const NO_CLIENT_LICENSE = license(NOT_ENTERED, 'Other', 'Other');

export function isPlaceholderLicense({ license_number }: { license_number: string }): boolean {
  return license_number === NOT_ENTERED || license_number === IN_HOUSE;
}

export function license(number: string, designation: string, type: string): NewOrganization['license'] {
  return {
    license_number: number,
    nickname: 'Main license',
    license_designation_name: designation,
    license_type_name: type,
  };
}

export interface LabSetUp {
  details: NewOrganization;
  orderCode: string;
  /** A category without one has the price 0, which means "call for price". */
  pricesInCents?: Partial<Record<Category, number>>;
}

/** Adds a lab with its key and a test package for each category. */
export function setUpLab(
  database: Database,
  { details, orderCode, pricesInCents = {} }: LabSetUp,
  time: string,
): { lab: Party; packageIds: Map<Category, number> } {
  const lab = addLab(database, details, orderCode, time);
  addKey(database, lab.id, 'Lab API key', time);
  const packageIds = new Map<Category, number>();
  for (const category of CATEGORY_NAMES) {
    const { label } = CATEGORIES[category];
    const id = addPackage(database, lab.id, {
      name: label,
      description: `${label} only`,
      price_cents: pricesInCents[category] ?? 0,
      test_type_ids: [CATEGORY_TEST_TYPES[category].id],
    });
    packageIds.set(category, id);
  }
  return { lab, packageIds };
}

/** The least that lets a lab create orders at once. No detail in it could pass for a real one. */
export function seedNewLab(database: Database, now: Date): void {
  const time = timestampOf(now);
  const details = { name: 'Our lab', address: NO_ADDRESS, license: NO_LAB_LICENSE };
  const { lab } = setUpLab(database, { details, orderCode: 'LAB' }, time);
  const client = {
    name: 'In-house samples',
    address: NO_ADDRESS,
    license: license(IN_HOUSE, 'Other', 'Other'),
  };
  addClient(database, lab.id, client, time);
}
