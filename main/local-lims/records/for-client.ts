import type { Database } from '../../data-folder/sqlite.ts';
import { filesIn, filesOf } from '../database/files.ts';
import { findSubmission, type Submission } from '../database/lab-data.ts';
import type { OrderRow } from '../database/orders.ts';
import type { Organization } from '../database/organizations.ts';
import { type SampleRow, samplesOfOrder } from '../database/samples.ts';
import { fileRecord } from '../files/links.ts';
import { labDataRecord } from './lab-data.ts';
import { sharedOrder } from './orders.ts';
import { labRecord } from './organizations.ts';
import { sampleRecord, sharedDetails } from './samples.ts';
import type { View } from './view.ts';

// Built up from what is published, never cut down from the lab's view, so that a new field cannot leak.

const LAB_ONLY_INFO =
  /^(qc_|analytical_batch_id|tracker_|metrc_|(date_prepared|signature|reported_as_wet|notes_([5-9]|\d\d+))$)/;

export function labForClient(database: Database, lab: Organization) {
  const record = labRecord(database, lab);
  return {
    ...record,
    state: record.primary_address?.state_abbreviation ?? null,
    city: record.primary_address?.city ?? null,
    last_modified: lab.last_modified,
  };
}

export function listedSampleForClient(database: Database, sample: SampleRow) {
  return { ...sampleRecord(database, sample), last_modified: sample.last_visibly_modified };
}

export function sampleForClient(view: View, sample: SampleRow) {
  const { lims_id: _sample, order_lims_id: _order, ...listed } = listedSampleForClient(view.database, sample);
  const published = findSubmission(view.database, sample.number, 'published');
  return {
    ...listed,
    ...sharedDetails(view, sample),
    has_lab_data: published !== null,
    lab_data: published && labDataRecord(withoutLabOnlyInfo(published), view.readBack),
  };
}

export function orderForClient(view: View, order: OrderRow) {
  const { database } = view;
  const documents = filesIn(filesOf(database, { orderNumber: order.number }), 'document', 'published');
  return {
    ...sharedOrder(database, order),
    samples: samplesOfOrder(database, order.number).map((sample) => sampleForClient(view, sample)),
    files: documents.map((file) => fileRecord(view, file)),
  };
}

function withoutLabOnlyInfo({ createdAt, results }: Submission): Submission {
  const categories = Object.entries(results.categories).map(([name, { info_fields, compounds }]) => {
    const shown = Object.entries(info_fields).filter(([field]) => !LAB_ONLY_INFO.test(field));
    return [name, { info_fields: Object.fromEntries(shown), compounds }];
  });
  return { createdAt, results: { categories: Object.fromEntries(categories) } };
}
