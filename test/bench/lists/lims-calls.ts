import { timeField } from '../../../main/lims/wire.ts';
import { ORDER_STATUS } from '../../../shared/lims/order-status.ts';
import { type Call, call } from './call.ts';

const PAGE = 100;
const HOUR_MS = 60 * 60 * 1000;
const SAMPLES_IN_ORDER = 5;

const changedWithin = (hours: number) => ({
  modified_since_time: timeField(new Date(Date.now() - hours * HOUR_MS), 'modifiedSince'),
});

function listCalls(list: 'orders' | 'samples'): Call[] {
  const path = `/v0/labs/${list}`;
  const hasSome = (answer) => answer[list].length > 0;
  const status = list === 'orders' ? 'status_id' : 'order_status_id';
  const withStatus = (name: keyof typeof ORDER_STATUS) =>
    call(
      `${list}, ${name}`,
      ({ asLab }) => asLab(path, { status_id: ORDER_STATUS[name] }),
      (answer) =>
        hasSome(answer) === (name !== 'canceled') &&
        answer[list].every((record) => record[status] === ORDER_STATUS[name]),
    );
  const deepStart = (fewest: number) =>
    Math.floor((fewest * 0.8) / (list === 'orders' ? SAMPLES_IN_ORDER : 1));
  return [
    call(list, ({ asLab }) => asLab(path), hasSome),
    call(`${list}, a deep page`, ({ asLab, fewest }) => asLab(path, { start: deepStart(fewest) }), hasSome),
    call(
      `${list}, the last page`,
      ({ asLab, facts }) => asLab(path, { start: Math.max(facts[list] - PAGE, 0) }),
      (answer) => hasSome(answer) && !answer.more_results,
    ),
    ...['placed', 'inProgress', 'completed', 'canceled'].map(withStatus),
    call(`${list}, of a client`, ({ asLab }) => asLab(path, { client_id: 3 }), hasSome),
    call(
      `${list}, a client's in progress`,
      ({ asLab }) => asLab(path, { client_id: 2, status_id: ORDER_STATUS.inProgress }),
      hasSome,
    ),
    call(`${list}, changed in 30 days`, ({ asLab }) => asLab(path, changedWithin(30 * 24)), hasSome),
    call(`${list}, changed in 6 hours`, ({ asLab }) => asLab(path, changedWithin(6)), hasSome),
    call(
      `${list}, the mirror's poll when nothing changed`,
      ({ asLab }) => asLab(path, changedWithin(0)),
      (answer) => !hasSome(answer),
    ),
    call(`${list}, with a client's key`, ({ asClient }) => asClient(`/v0/clients/${list}`), hasSome),
    call(
      `${list}, a client's poll`,
      ({ asClient }) => asClient(`/v0/clients/${list}`, changedWithin(0)),
      (answer) => !hasSome(answer),
    ),
  ];
}

export const LIMS_CALLS = [
  ...listCalls('orders'),
  ...listCalls('samples'),
  call(
    'samples, of a batch',
    ({ asLab }) => asLab('/v0/labs/samples', { regulator_batch_id: 'LOT-000002' }),
    ({ samples }) => samples.length === 2,
  ),
  call(
    'samples, of a harvest',
    ({ asLab }) => asLab('/v0/labs/samples', { harvest_id: 'HV-000000' }),
    ({ samples }) => samples.length === 10,
  ),
  call(
    "sample, by the regulator's ID",
    ({ asLab }, { tag }) => asLab(`/v0/labs/sample/${tag}`),
    ({ sample }, { id }) => sample.id === id && sample.has_lab_data,
  ),
  call(
    'order',
    ({ asLab }, { orderId }) => asLab(`/v0/labs/order/${orderId}`),
    ({ order }, { id }) => order.samples.some((sample) => sample.id === id),
  ),
  call(
    'clients',
    ({ asLab }) => asLab('/v0/labs/clients'),
    ({ clients }) => clients.length > 0,
  ),
  call(
    'testpackages',
    ({ asLab }) => asLab('/v0/labs/testpackages'),
    (answer) => answer.test_packages.length > 0,
  ),
  call(
    'labs',
    ({ asClient }) => asClient('/v0/clients/labs'),
    ({ labs }) => labs.length === 1,
  ),
];
