import type { PackageRow } from '../database/test-packages.ts';
import { testTypesOf } from '../reference/test-types.ts';
import { dollarsOf } from './view.ts';

export function packageSummary({ id, name, price_cents, minimum_quantity }: PackageRow) {
  return { id, name, price: dollarsOf(price_cents), minimum_quantity };
}

export function packageRecord(row: PackageRow) {
  return { ...packageSummary(row), description: row.description, test_types: testTypesOf(row.test_type_ids) };
}
