import type { NewOrderInput } from '../../shared/lims/new-order.ts';
import type { Database } from '../data-folder/sqlite.ts';
import { refuseIfAny } from './api-error.ts';
import { addLog, type Stamp } from './database/logs.ts';
import { addOrder, type OrderRow } from './database/orders.ts';
import { present } from './database/rows.ts';
import { addSample } from './database/samples.ts';
import { activePackages } from './database/test-packages.ts';
import { industryOf, partyProblems, problemsOfSamples } from './order-checks.ts';

/** Checks that everything the order names exists and belongs together. Call it in a transaction. */
export function createOrder(database: Database, labId: number, input: NewOrderInput, stamp: Stamp): OrderRow {
  const { samples, ...fields } = input;
  const industryId = samples.map(industryOf).find((id) => id !== undefined);
  refuseIfAny([
    ...partyProblems(database, labId, fields),
    ...problemsOfSamples(samples, industryId, activePackages(database, labId)),
  ]);

  const order = addOrder(database, fields, { labId, industryId: present(industryId), time: stamp.time });
  addLog(database, { orderNumber: order.number }, 'Created Order', stamp);
  for (const sample of samples) addSample(database, order, sample, stamp);
  return order;
}
