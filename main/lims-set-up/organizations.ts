import { PAGE_SIZE } from '../../shared/contract/common.ts';
import type { ClientFields, LabFields, LicenceFields } from '../../shared/contract/lims-set-up.ts';
import { UserError } from '../basics/errors.ts';
import type { Change, LimsSetUp } from './lims-set-up.ts';
import { clientView, contactInput, labView, licenceView } from './views.ts';

export async function saveLab(setUp: LimsSetUp, { analyst, fields }: Change<LabFields>): Promise<void> {
  const { admin } = setUp;
  const before = labView(admin.getLab());
  const details = {
    ...contactInput(fields, before),
    order_code: fields.orderCode,
    public_url: fields.publicUrl || null,
  };
  const after = labView(admin.setLab(details));
  await setUp.record({ actor: analyst, summary: "Changed the lab's details", before, after });
}

export function listClients({ admin }: LimsSetUp, { search, page }: { search: string; page: number }) {
  const holdsSearch = (text: string) => text.toLowerCase().includes(search.toLowerCase());
  const found = admin
    .listClients()
    .map(clientView)
    .filter(({ name, email, licences }) =>
      [name, email, ...licences.map(({ number }) => number)].some(holdsSearch),
    )
    .sort((first, second) => first.name.localeCompare(second.name));
  return { items: found.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE), total: found.length };
}

export async function saveClient(setUp: LimsSetUp, { analyst, id, fields }: Change<ClientFields>) {
  const { admin } = setUp;
  const before = id === undefined ? undefined : clientView(admin.getClient(id));
  const details = {
    ...contactInput(fields, before),
    api_access: fields.apiAccess,
    training: fields.training,
  };
  const after = clientView(before ? admin.setClient(before.id, details) : admin.addClient(details));
  const summary = `${before ? 'Changed' : 'Added'} the client ${after.name}`;
  await setUp.record({ actor: analyst, summary, before, after });
  return { id: after.id };
}

export async function saveLicence(
  setUp: LimsSetUp,
  change: Change<LicenceFields> & { holderId: number },
): Promise<void> {
  const { analyst, id, holderId, fields } = change;
  const { admin } = setUp;
  const lab = admin.getLab();
  const holder = holderId === lab.id ? lab : admin.getClient(holderId);
  const before = holder.licenses.map(licenceView).find((licence) => licence.id === id);
  if (id !== undefined && !before) throw new UserError(`${holder.name} has no such licence.`);

  // A new licence takes the LIMS's default for what is left empty.
  const orDefault = (typed: string) => (before || typed ? typed : undefined);
  const details = {
    license_number: fields.number,
    license_code: fields.code || null,
    nickname: orDefault(fields.nickname),
    license_designation_name: orDefault(fields.designation),
    license_type_name: orDefault(fields.type),
  };
  const after = licenceView(
    before ? admin.setLicense(before.id, details) : admin.addLicense(holderId, details),
  );
  const summary = `${before ? 'Changed' : 'Added'} the licence ${after.number} of ${holder.name}`;
  await setUp.record({ actor: analyst, summary, before, after });
}
