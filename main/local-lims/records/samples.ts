import { orderStatusName } from '../../../shared/lims/order-status.ts';
import { LAB_EXTRAS, SHARED_EXTRAS } from '../../../shared/lims/sample-extras.ts';
import type { Database } from '../../data-folder/sqlite.ts';
import { filesIn, filesOf } from '../database/files.ts';
import { findSubmission } from '../database/lab-data.ts';
import { logsOf } from '../database/logs.ts';
import { present } from '../database/rows.ts';
import { detailsOfSample, type SampleRow, subjectOf } from '../database/samples.ts';
import { packagesOfSample, priceOf } from '../database/test-packages.ts';
import { fileRecord } from '../files/links.ts';
import { byId, CLASSIFICATIONS, PRODUCTION_METHODS, SAMPLE_TYPES } from '../reference/taxonomy.ts';
import { testTypesOf } from '../reference/test-types.ts';
import { labDataRecord } from './lab-data.ts';
import { packageSummary } from './test-packages.ts';
import { dollarsOf, type View } from './view.ts';

export function sampleRecord(database: Database, sample: SampleRow) {
  return {
    id: sample.id,
    order_id: sample.order_id,
    client_id: sample.client_id,
    lab: { id: sample.lab_id, name: sample.lab_name },
    order_status_id: sample.order_status_id,
    order_status_name: orderStatusName(sample.order_status_id),
    ...sampleDescription(sample),
    test_packages: packagesOfSample(database, sample.number).map(packageSummary),
    last_modified: sample.last_modified,
    date_published: sample.date_published,
    order_lims_id: sample.order_lims_id,
    lims_id: detailsOfSample(sample).lims_id ?? null,
  };
}

/** The lab's own view, with drafts and logs. */
export function fullSample(view: View, sample: SampleRow) {
  const { database, readBack } = view;
  const details = detailsOfSample(sample);
  const files = filesOf(database, subjectOf(sample));
  const published = findSubmission(database, sample.number, 'published');
  const draft = findSubmission(database, sample.number, 'draft');
  const [draftCoa] = filesIn(files, 'coa', 'draft');
  const rushed = details.rushed_test_types ?? [];
  return {
    ...sampleRecord(database, sample),
    ...sharedDetails(view, sample),
    ...extras(details, LAB_EXTRAS),
    unit_weight: details.unit_weight ?? null,
    weight_on_hand: numberOf(sample.weight_on_hand),
    weight_on_hand_unit: sample.weight_on_hand_unit,
    test_package_total_price: dollarsOf(priceOf(packagesOfSample(database, sample.number))),
    has_rushed_test_types: rushed.length > 0,
    rushed_test_types: rushed,
    logs: logsOf(database, subjectOf(sample)),
    has_coa_draft: draftCoa !== undefined,
    coa_draft: draftCoa ? fileRecord(view, draftCoa) : null,
    coa_additions_draft: filesIn(files, 'coa_addition', 'draft').map((file) => fileRecord(view, file)),
    has_lab_data: published !== null,
    has_lab_data_draft: draft !== null,
    lab_data: published && labDataRecord(published, readBack),
    lab_data_draft: draft && labDataRecord(draft, readBack),
  };
}

export function publicUrlOf({ origin }: View, sample: SampleRow): string {
  return `${origin}/samples/${sample.public_key}`;
}

/** What the lab and the client both see of one sample, beyond its list record. Nothing here is a draft. */
export function sharedDetails(view: View, sample: SampleRow) {
  const files = filesOf(view.database, subjectOf(sample));
  const packages = packagesOfSample(view.database, sample.number);
  const [coa] = filesIn(files, 'coa', 'published');
  const images = filesIn(files, 'image', 'published');
  const cover = images.find(({ id }) => id === sample.cover_image_id);
  return {
    ...orderedDetails(sample),
    initial_weight: numberOf(sample.initial_weight),
    initial_weight_unit: sample.initial_weight_unit,
    test_types: testTypesOf(packages.flatMap(({ test_type_ids }) => test_type_ids)),
    public_url: publicUrlOf(view, sample),
    cover_image: cover ? fileRecord(view, cover) : null,
    images: images.map((file) => fileRecord(view, file)),
    has_coa: coa !== undefined,
    coa: coa ? fileRecord(view, coa) : null,
    coa_additions: filesIn(files, 'coa_addition', 'published').map((file) => fileRecord(view, file)),
  };
}

function extras(details: Record<string, unknown>, fields: object) {
  return Object.fromEntries(Object.keys(fields).map((field) => [field, details[field] ?? null]));
}

function numberOf(plain: string | null): number | null {
  return plain === null ? null : Number(plain);
}

export function sampleDescription(sample: SampleRow) {
  const details = detailsOfSample(sample);
  const type = present(byId(SAMPLE_TYPES, details.type_id));
  return {
    sample_name: details.name,
    strain_name: details.strain_name ?? null,
    sample_industry_id: type.category.industry.id,
    sample_industry_name: type.category.industry.name,
    sample_category_id: type.category.id,
    sample_category_name: type.category.name,
    sample_type_id: type.id,
    sample_type_name: type.name,
    sample_classification_id: details.classification_id,
    sample_classification_name: present(byId(CLASSIFICATIONS, details.classification_id)).name,
    production_method_id: details.production_method_id,
    production_method_name: present(byId(PRODUCTION_METHODS, details.production_method_id)).name,
    regulator_sample_id: sample.regulator_sample_id,
    regulator_batch_id: sample.regulator_batch_id,
    batch_id: details.batch_id ?? null,
    harvest_id: sample.harvest_id,
  };
}

export function orderedDetails(sample: SampleRow) {
  const details = detailsOfSample(sample);
  return {
    notes: details.notes ?? null,
    batch_size: details.batch_size ?? null,
    batch_size_unit: details.batch_size_unit ?? 'g',
    lot_size: details.lot_size ?? null,
    lot_size_unit: details.lot_size_unit ?? 'g',
    production_run_size: details.production_run_size ?? null,
    production_run_size_unit: details.production_run_size_unit ?? 'g',
    lot_id: details.lot_id ?? null,
    production_run_id: details.production_run_id ?? null,
    manifest_id: details.manifest_id ?? null,
    regulator_lot_id: details.regulator_lot_id ?? null,
    production_date: startOfDay(details.production_date),
    date_samples_collected: startOfDay(details.date_samples_collected),
    unit_description: details.unit_description ?? null,
    units_per_serving: details.units_per_serving ?? null,
    servings_per_container: details.servings_per_container ?? null,
    ...extras(details, SHARED_EXTRAS),
  };
}

function startOfDay(date: string | null | undefined): string | null {
  return date ? `${date}T00:00:00` : null;
}
