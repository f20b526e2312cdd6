import type { Database } from '../../data-folder/sqlite.ts';
import { insert, rowsOf } from './rows.ts';

export interface PackageRow {
  id: number;
  name: string;
  description: string;
  price_cents: number;
  minimum_quantity: number;
  test_type_ids: number[];
}

type StoredPackage = Omit<PackageRow, 'test_type_ids'> & { test_type_ids: string };

/** A package in a lab's price list, from which it may have been retired. */
export type ListedPackage = PackageRow & { lab_id: number; active: 0 | 1 };

function parsed<Row extends StoredPackage>(
  row: Row,
): Omit<Row, 'test_type_ids'> & { test_type_ids: number[] } {
  return { ...row, test_type_ids: JSON.parse(row.test_type_ids) };
}

export function addPackage(
  database: Database,
  labId: number,
  testPackage: Omit<PackageRow, 'id' | 'minimum_quantity'>,
): number {
  const testTypeIds = JSON.stringify(testPackage.test_type_ids);
  return insert(database, 'test_packages', { ...testPackage, lab_id: labId, test_type_ids: testTypeIds });
}

export function activePackages(database: Database, labId: number): PackageRow[] {
  return database
    .prepare<[number], StoredPackage>('SELECT * FROM test_packages WHERE lab_id = ? AND active ORDER BY id')
    .all(labId)
    .map(parsed);
}

export function allPackages(database: Database): ListedPackage[] {
  return database
    .prepare<[], StoredPackage & Omit<ListedPackage, keyof PackageRow>>(
      'SELECT * FROM test_packages ORDER BY id',
    )
    .all()
    .map(parsed);
}

export function wasOrdered(database: Database, packageId: number): boolean {
  return database.prepare('SELECT 1 FROM sample_packages WHERE package_id = ?').get(packageId) !== undefined;
}

/** Orders a package for a sample, at today's price. */
export function orderPackage(database: Database, sampleNumber: number, packageId: number): void {
  database
    .prepare('INSERT INTO sample_packages SELECT ?, id, price_cents FROM test_packages WHERE id = ?')
    .run(sampleNumber, packageId);
}

export function packagesOfSample(database: Database, sampleNumber: number): PackageRow[] {
  return rowsOf<StoredPackage>(
    database,
    `SELECT id, name, description, ordered.price_cents, minimum_quantity, test_type_ids
       FROM sample_packages ordered JOIN test_packages ON id = package_id
       WHERE sample_number = ? ORDER BY package_id`,
    sampleNumber,
  ).map(parsed);
}

export function priceOf(packages: PackageRow[]): number {
  return packages.reduce((cents, { price_cents }) => cents + price_cents, 0);
}
