import type { PackageFields, PackageView } from '../../shared/contract/lims-set-up.ts';
import type { Change, LimsSetUp } from './lims-set-up.ts';
import { packageView } from './views.ts';

export function listPackages({ admin }: LimsSetUp): PackageView[] {
  return admin.listPackages().map(packageView);
}

export async function savePackage(setUp: LimsSetUp, { analyst, id, fields }: Change<PackageFields>) {
  const { admin } = setUp;
  const before = listPackages(setUp).find((found) => found.id === id);
  const details = {
    name: fields.name,
    description: fields.description,
    tests: fields.testTypeIds,
    price_cents: fields.priceCents,
    minimum_quantity: fields.minimumQuantity,
  };
  const after = packageView(
    id === undefined
      ? admin.addPackage(details)
      : admin.setPackage(id, { ...details, active: fields.active }),
  );
  const verb = before?.active && !after.active ? 'Retired' : 'Changed';
  const summary = `${before ? verb : 'Added'} the test package ${after.name}`;
  await setUp.record({ actor: analyst, summary, before, after });
  return { id: after.id };
}
