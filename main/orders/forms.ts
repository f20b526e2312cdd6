import type { LimsLog, NamedChoice } from '../../shared/contract/orders.ts';
import { dayOfLimsTime } from '../../shared/days.ts';
import type { FullOrder, License, LogRecord, SampleDetails } from '../../shared/lims/records.ts';
import type { OrderForm, SampleDraft, SampleForm } from '../../shared/order-forms.ts';
import { instantOf } from '../sync/mirror/refresh-mirror.ts';

// Between the forms that a person fills in and the LIMS's records and fields.

export const SAMPLE_FIELDS: Record<keyof SampleForm, string> = {
  name: 'name',
  strain: 'strain_name',
  limsId: 'lims_id',
  typeId: 'type_id',
  testPackageIds: 'test_package_ids',
  methodId: 'production_method_id',
  classificationId: 'classification_id',
  dueOn: 'due_date',
  rushed: 'rushed_test_types',
  collectedOn: 'date_samples_collected',
  regulatorId: 'regulator_sample_id',
  regulatorBatchId: 'regulator_batch_id',
  batchId: 'batch_id',
  unitDescription: 'unit_description',
  unitWeight: 'unit_weight',
  unitsPerServing: 'units_per_serving',
  servingsPerContainer: 'servings_per_container',
  notes: 'notes',
};

export const ORDER_FIELDS: Record<keyof OrderForm, string> = {
  limsId: 'lims_id',
  clientLicenceId: 'client_license_id',
  secondaryName: 'secondary_client_name',
  secondaryLicence: 'secondary_client_license',
  secondaryAddress: 'secondary_client_address',
  comments: 'comments',
};

export function keysOf<Key extends string>(record: Record<Key, unknown>): Key[] {
  return Object.keys(record).filter((key): key is Key => key in record);
}

/** Under the LIMS's names. Empty text becomes null, which clears a field. */
export function limsFields<Key extends string>(
  names: Record<Key, string>,
  form: Record<NoInfer<Key>, unknown>,
  keys: NoInfer<Key>[],
): Record<string, unknown> {
  return Object.fromEntries(keys.map((key) => [names[key], form[key] === '' ? null : form[key]]));
}

/** For something new, where what is not given is left out. */
export function givenFields<Key extends string>(
  names: Record<Key, string>,
  form: Record<NoInfer<Key>, unknown>,
) {
  const isGiven = (value: unknown) =>
    Array.isArray(value) ? value.length > 0 : value !== '' && value !== null;
  const given = keysOf(names).filter((key) => isGiven(form[key]));
  return limsFields(names, form, given);
}

function textOf(value: string | null | undefined): string {
  return value?.trim() ?? '';
}

export function sampleFormOf(sample: SampleDetails): SampleDraft {
  return {
    name: textOf(sample.sample_name),
    strain: textOf(sample.strain_name),
    limsId: textOf(sample.lims_id),
    typeId: sample.sample_type_id ?? null,
    testPackageIds: sample.test_packages.map(({ id }) => id),
    methodId: sample.production_method_id ?? null,
    classificationId: sample.sample_classification_id ?? null,
    dueOn: dayOfLimsTime(sample.due_date) ?? '',
    rushed: sample.rushed_test_types,
    collectedOn: dayOfLimsTime(sample.date_samples_collected) ?? '',
    regulatorId: textOf(sample.regulator_sample_id),
    regulatorBatchId: textOf(sample.regulator_batch_id),
    batchId: textOf(sample.batch_id),
    unitDescription: textOf(sample.unit_description),
    unitWeight: sample.unit_weight ?? null,
    unitsPerServing: sample.units_per_serving ?? null,
    servingsPerContainer: sample.servings_per_container ?? null,
    notes: textOf(sample.notes),
  };
}

export function orderFormOf(order: FullOrder): OrderForm {
  const licence = order.client?.licenses.find(
    ({ license_number }) => license_number === order.client_license_number,
  );
  return {
    limsId: textOf(order.lims_id),
    clientLicenceId: licence?.id ?? null,
    secondaryName: textOf(order.secondary_client_name),
    secondaryLicence: textOf(order.secondary_client_license),
    secondaryAddress: textOf(order.secondary_client_address),
    comments: textOf(order.comments),
  };
}

export function licenceChoices(licences: License[]): NamedChoice[] {
  return licences.map(({ id, license_number, nickname }) => ({
    id,
    name: [license_number, nickname].filter(Boolean).join(' · ') || `Licence ${id}`,
  }));
}

/** Newest first. */
export function logOf({ logs }: { logs: LogRecord[] }): LimsLog {
  return logs
    .map(({ log_time, user_name, message }) => ({
      at: instantOf(log_time),
      by: textOf(user_name),
      message: textOf(message),
    }))
    .reverse()
    .sort((first, second) => (second.at ?? '').localeCompare(first.at ?? ''));
}
