import type { NewOrderInput, NewSampleInput } from '../../shared/lims/new-order.ts';
import type { Database } from '../data-folder/sqlite.ts';
import type { Problem } from './api-error.ts';
import { addressesOf, findClient, licensesOf } from './database/organizations.ts';
import type { PackageRow } from './database/test-packages.ts';
import { byId, CANNABIS, CLASSIFICATIONS, PRODUCTION_METHODS, SAMPLE_TYPES } from './reference/taxonomy.ts';
import { testTypesOf } from './reference/test-types.ts';

export function partyProblems(
  database: Database,
  labId: number,
  order: Omit<NewOrderInput, 'samples'>,
): Problem[] {
  if (!findClient(database, labId, order.client_id)) return [['client_id', "Not one of this lab's clients"]];
  const problems: Problem[] = [];
  if (!byId(licensesOf(database, order.client_id), order.client_license_id)) {
    problems.push(['client_license_id', "Not one of this client's licenses"]);
  }
  if (!byId(licensesOf(database, labId), order.lab_license_id)) {
    problems.push(['lab_license_id', "Not one of this lab's licenses"]);
  }
  if (!byId(addressesOf(database, order.pickup ? order.client_id : labId), order.address_id)) {
    const owner = order.pickup ? "A pickup needs the client's" : "A drop-off needs the lab's";
    problems.push(['address_id', `${owner} address`]);
  }
  return problems;
}

export function industryOf(sample: NewSampleInput): number | undefined {
  return byId(SAMPLE_TYPES, sample.type_id)?.category.industry.id;
}

/** `packages` are those that it may order. */
export function sampleProblems(
  sample: NewSampleInput,
  industryId: number | undefined,
  packages: PackageRow[],
): Problem[] {
  const category = byId(SAMPLE_TYPES, sample.type_id)?.category;
  if (!category) return [['type_id', 'Not a sample type']];
  const problems: Problem[] = [];
  if (category.industry.id !== industryId) {
    problems.push(['type_id', 'All samples of an order must belong to the same industry']);
  }
  if (category.industry === CANNABIS && !sample.strain_name?.trim()) {
    problems.push(['strain_name', 'Required for cannabis']);
  }
  if (byId(PRODUCTION_METHODS, sample.production_method_id)?.category !== category) {
    problems.push(['production_method_id', `Not a production method of the category ${category.name}`]);
  }
  if (!byId(CLASSIFICATIONS, sample.classification_id)) {
    problems.push(['classification_id', 'Not a classification']);
  }
  const unknown = sample.test_package_ids.filter((id) => !byId(packages, id));
  if (unknown.length > 0) {
    problems.push(['test_package_ids', `Not among this lab's test packages: ${unknown.join(', ')}`]);
  }
  const typeIds = sample.test_package_ids.flatMap((id) => byId(packages, id)?.test_type_ids ?? []);
  const ordered = testTypesOf(typeIds).map(({ abbreviation }) => abbreviation);
  const notOrdered = sample.rushed_test_types?.filter((rushed) => !ordered.includes(rushed)) ?? [];
  if (notOrdered.length > 0) {
    problems.push(['rushed_test_types', `Not among this sample's test types: ${notOrdered.join(', ')}`]);
  }
  return problems;
}

/** The problems of a list of samples, each under its path, as `samples.0.type_id`. */
export function problemsOfSamples(
  samples: NewSampleInput[],
  industryId: number | undefined,
  packages: PackageRow[],
): Problem[] {
  return samples.flatMap((sample, index) =>
    sampleProblems(sample, industryId, packages).map(
      ([field, message]): Problem => [`samples.${index}.${field}`, message],
    ),
  );
}
