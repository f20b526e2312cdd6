import type { z } from 'zod';
import { CATEGORIES, CATEGORY_NAMES } from '../../../shared/lims/categories.ts';
import { UserError } from '../../basics/errors.ts';
import * as store from '../database/test-packages.ts';
import { CATEGORY_TEST_TYPES, TEST_TYPES, testTypesOf } from '../reference/test-types.ts';
import { type Call, requireLab, updateRow } from './call.ts';
import { accept, newPackage, packageChanges, sameName } from './input.ts';

export type PackageDetails = ReturnType<typeof detailsOf>;

function detailsOf({ lab_id: _labId, test_type_ids, active, ...row }: store.ListedPackage) {
  return { ...row, test_types: testTypesOf(test_type_ids), active: active === 1 };
}

/** With the retired ones. */
export function listPackages(call: Call, labId?: number): PackageDetails[] {
  const { id } = requireLab(call, labId);
  return store
    .allPackages(call.database)
    .filter(({ lab_id }) => lab_id === id)
    .map(detailsOf);
}

export function addPackage(call: Call, input: z.input<typeof newPackage>, labId?: number): PackageDetails {
  const details = accept(newPackage, input);
  const blank = { name: details.name, description: '', price_cents: 0, test_type_ids: [] };
  return setPackage(call, store.addPackage(call.database, requireLab(call, labId).id, blank), details);
}

/** Samples already ordered keep their price. */
export function setPackage(call: Call, id: number, input: z.input<typeof packageChanges>): PackageDetails {
  const { tests, ...changes } = accept(packageChanges, input);
  const before = requirePackage(call, id);
  const testTypeIds = tests && [...new Set(tests.map(testTypeIdOf))].sort((first, second) => first - second);
  if (testTypeIds && `${testTypeIds}` !== `${before.test_type_ids}` && store.wasOrdered(call.database, id)) {
    throw new UserError(
      `Samples were ordered with ${before.name}, and their tests would change too. Retire it and add a new package.`,
    );
  }
  updateRow(call, 'test_packages', id, {
    ...changes,
    test_type_ids: testTypeIds && JSON.stringify(testTypeIds),
  });

  const after = requirePackage(call, id);
  const twin = store
    .activePackages(call.database, after.lab_id)
    .find((other) => other.id !== id && sameName(other.name, after.name));
  if (after.active && twin) {
    throw new UserError(
      `Package ${twin.id} is already named ${twin.name}. Change that one, or use another name.`,
    );
  }
  return detailsOf(after);
}

/** It can no longer be ordered, and stays on the samples that have it. */
export function retirePackage(call: Call, id: number): PackageDetails {
  return setPackage(call, id, { active: false });
}

function requirePackage({ database }: Call, id: number): store.ListedPackage {
  const found = store.allPackages(database).find((row) => row.id === id);
  if (found) return found;
  throw new UserError(`There is no test package with the ID ${id}. Take an ID from the list of packages.`);
}

function testTypeIdOf(test: string | number): number {
  const matches = (...names: string[]) => names.some((name) => plain(name) === plain(`${test}`));
  const category = CATEGORY_NAMES.find((name) => matches(name, CATEGORIES[name].label));
  const found = category
    ? CATEGORY_TEST_TYPES[category]
    : TEST_TYPES.find(({ id, name, abbreviation }) => matches(`${id}`, name, abbreviation));
  if (found) return found.id;
  const abbreviations = TEST_TYPES.map(({ abbreviation }) => abbreviation).join(', ');
  throw new UserError(
    `"${test}" is not a test. Give a category (${CATEGORY_NAMES.join(', ')}) or an abbreviation (${abbreviations}).`,
  );
}

/** The abbreviation of moisture is H20 with a zero, which people will type with the letter. */
function plain(name: string): string {
  return name
    .toLowerCase()
    .replace(/[\s_-]/g, '')
    .replace(/^h2o$/, 'h20');
}
