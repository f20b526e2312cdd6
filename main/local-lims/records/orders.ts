import { decimal } from '../../../shared/decimal.ts';
import { orderStatusName } from '../../../shared/lims/order-status.ts';
import type { Database } from '../../data-folder/sqlite.ts';
import { filesOf } from '../database/files.ts';
import { logsOf } from '../database/logs.ts';
import { detailsOfOrder, type OrderRow } from '../database/orders.ts';
import { addressesOf, getOrganization } from '../database/organizations.ts';
import { present } from '../database/rows.ts';
import { samplesOfOrder } from '../database/samples.ts';
import { packagesOfSample, priceOf } from '../database/test-packages.ts';
import { fileRecord } from '../files/links.ts';
import { byId, INDUSTRIES } from '../reference/taxonomy.ts';
import { clientRecord } from './organizations.ts';
import { fullSample } from './samples.ts';
import { dollarsOf, type View } from './view.ts';

export function orderRecord(order: OrderRow) {
  return {
    id: order.id,
    industry_id: order.industry_id,
    industry_name: present(byId(INDUSTRIES, order.industry_id)).name,
    lims_id: order.lims_id,
    client_id: order.client_id,
    status_id: order.status_id,
    status_name: orderStatusName(order.status_id),
    lab_license_number: order.lab_license_number,
    client_license_number: order.client_license_number,
    ordered_date: order.ordered_date,
    verified_date: order.verified_date,
    completed_date: order.completed_date,
    last_modified: order.last_modified,
  };
}

/** The lab's own view, with drafts and logs. */
export function fullOrder(view: View, order: OrderRow) {
  const { database } = view;
  const subject = { orderNumber: order.number };
  return {
    ...sharedOrder(database, order),
    samples: samplesOfOrder(database, order.number).map((sample) => fullSample(view, sample)),
    logs: logsOf(database, subject),
    files: filesOf(database, subject).map((file) => fileRecord(view, file)),
  };
}

/** What the lab and the client both see of one order. */
export function sharedOrder(database: Database, order: OrderRow) {
  const details = detailsOfOrder(order);
  const samples = samplesOfOrder(database, order.number);
  const packages = samples.flatMap((sample) => packagesOfSample(database, sample.number));
  return {
    ...orderRecord(order),
    address: byId(addressesOf(database, details.pickup ? order.client_id : order.lab_id), order.address_id),
    client: clientRecord(database, getOrganization(database, order.client_id)),
    comments: details.comments ?? null,
    rejected_message: order.rejected_message,
    verified_message: order.verified_message,
    completed_message: order.completed_message,
    ...pricing(priceOf(packages), details.price_adjustment ?? 0),
    pickup: details.pickup ?? false,
    secondary_client_type: details.secondary_client_type ?? null,
    secondary_client_name: details.secondary_client_name ?? null,
    secondary_client_address: details.secondary_client_address ?? null,
    secondary_client_license: details.secondary_client_license ?? null,
  };
}

/** This LIMS has no client discounts and charges no tax. */
function pricing(packageCents: number, adjustmentDollars: number) {
  const adjustmentCents = decimal(adjustmentDollars).times(100).round().toNumber();
  const subtotalCents = Math.max(packageCents + adjustmentCents, 0);
  return {
    discount: 0,
    lab_adjustment: dollarsOf(adjustmentCents),
    sales_tax_rate: 0,
    sales_tax_cents: 0,
    subtotal_cents: subtotalCents,
    total_price_cents: subtotalCents,
  };
}
