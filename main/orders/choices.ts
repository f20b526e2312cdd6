import type { OrderChoices } from '../../shared/contract/orders.ts';
import type { SampleType } from '../../shared/lims/records.ts';
import type { SampleForm } from '../../shared/order-forms.ts';
import { UserError } from '../basics/errors.ts';
import type { LimsClient } from '../lims/client.ts';
import { licenceChoices } from './forms.ts';

const BLANK_CLASSIFICATION = 1;

export async function orderChoices(client: LimsClient): Promise<OrderChoices> {
  const [lab, clients, types, methods, classifications, packages] = await Promise.all([
    client.lab(),
    client.clients().all(),
    client.sampleTypes(),
    client.productionMethods(),
    client.sampleClassifications(),
    client.testPackages(),
  ]);
  return {
    clients: clients.map(({ id, name, licenses }) => ({ id, name, licences: licenceChoices(licenses) })),
    labLicences: licenceChoices(lab.licenses),
    sampleTypes: types.map(inCategory),
    methods: methods.map(inCategory),
    classifications,
    testPackages: packages.map(({ id, name, test_types }) => ({ id, name, testTypes: test_types })),
  };
}

function inCategory({ id, name, category_id }: SampleType) {
  return { id, name, categoryId: category_id ?? null };
}

/** The LIMS wants a production method and a classification, and has a blank one of each. */
export async function withBlanks(client: LimsClient): Promise<(sample: SampleForm) => SampleForm> {
  const [types, methods] = await Promise.all([client.sampleTypes(), client.productionMethods()]);
  return (sample) => {
    const categoryId = types.find(({ id }) => id === sample.typeId)?.category_id;
    const unnamed = methods.find((method) => method.category_id === categoryId && method.name === '');
    const methodId = sample.methodId ?? unnamed?.id;
    if (methodId === undefined) throw new UserError(`Choose a production method for "${sample.name}".`);
    return { ...sample, methodId, classificationId: sample.classificationId ?? BLANK_CLASSIFICATION };
  };
}
