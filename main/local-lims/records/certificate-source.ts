import type { Database } from '../../data-folder/sqlite.ts';
import type { CertificateSource } from '../certificate/source.ts';
import type { Submission } from '../database/lab-data.ts';
import { detailsOfOrder, getOrder } from '../database/orders.ts';
import { addressesOf, getOrganization } from '../database/organizations.ts';
import type { SampleRow } from '../database/samples.ts';
import { orderedDetails, publicUrlOf, sampleDescription } from './samples.ts';
import type { View } from './view.ts';

/** What a CoA or the public page is made from. */
export function certificateSource(
  view: View,
  sample: SampleRow,
  submission: Submission | null,
): CertificateSource {
  const { database } = view;
  const order = getOrder(database, sample.order_number);
  const details = detailsOfOrder(order);
  const { notes: _notes, ...ordered } = orderedDetails(sample);
  return {
    lab: party(database, order.lab_id, order.lab_license_number),
    client: party(database, order.client_id, order.client_license_number),
    order: {
      id: order.id,
      ordered_date: order.ordered_date,
      verified_date: order.verified_date,
      secondary_client_type: details.secondary_client_type,
      secondary_client_name: details.secondary_client_name,
      secondary_client_address: details.secondary_client_address,
      secondary_client_license: details.secondary_client_license,
    },
    sample: { id: sample.id, ...sampleDescription(sample), ...ordered },
    publicUrl: publicUrlOf(view, sample),
    reportedAt: submission?.createdAt ?? null,
    results: submission?.results ?? { categories: {} },
  };
}

function party(database: Database, id: number, licenseNumber: string): CertificateSource['lab'] {
  const { name, email, phone, url } = getOrganization(database, id);
  const [address] = addressesOf(database, id);
  return { name, email, phone, url, address, license_number: licenseNumber };
}
