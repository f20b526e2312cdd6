import { CATEGORY_NAMES } from '../../../shared/lims/categories.ts';
import { changeStatus } from '../change-status.ts';
import { createOrder } from '../create-order.ts';
import { addKey } from '../database/keys.ts';
import type { Stamp } from '../database/logs.ts';
import { getOrder, type OrderRow } from '../database/orders.ts';
import { addClient, type NewOrganization, type Party } from '../database/organizations.ts';
import { present, timestampOf } from '../database/rows.ts';
import { samplesOfOrder } from '../database/samples.ts';
import { submitResults } from '../drafts.ts';
import type { View } from '../records/view.ts';
import { DEMO_LAB, DEMO_ORDERS, type DemoOrder } from './demo-data.ts';
import { setUpLab } from './lab.ts';

const DAY_MS = 24 * 60 * 60 * 1000;
const SET_UP_DAYS_AGO = 30;
const TURNAROUND_DAYS = 7;
const RUSH_DAYS = 2;
const FIRST_SAMPLE_NUMBER = 1001;

/** Takes each order through the API's steps, without its emails. The client key is the first order's client's. */
export function seedDemoLab(view: View): void {
  const { database, now } = view;
  const stampAt = (daysAgo: number): Stamp => ({
    userId: 0,
    userName: 'Demo set-up',
    time: timestampOf(new Date(now.getTime() - daysAgo * DAY_MS)),
  });
  const { time } = stampAt(SET_UP_DAYS_AGO);
  const { lab, packageIds } = setUpLab(database, DEMO_LAB, time);
  const clients = new Map<NewOrganization, Party>();
  for (const company of new Set(DEMO_ORDERS.map(({ client }) => client))) {
    clients.set(company, addClient(database, lab.id, company, time));
  }
  const [firstClient] = clients.values();
  addKey(database, present(firstClient).id, 'Client API key', time);

  let sampleNumber = FIRST_SAMPLE_NUMBER;
  for (const demo of DEMO_ORDERS) {
    const client = present(clients.get(demo.client));
    const tests = demo.tests === 'all' ? CATEGORY_NAMES : demo.tests;
    const samples = demo.samples.map(({ results: _results, ...sample }) => ({
      ...sample,
      ...identifiers(sampleNumber++),
      due_date: dueDateOf(demo, now),
      rushed_test_types: demo.rushed,
      test_package_ids: tests.map((category) => present(packageIds.get(category))),
    }));
    const parties = {
      client_id: client.id,
      client_license_id: client.licenseId,
      lab_license_id: lab.licenseId,
      address_id: lab.addressId,
    };
    const order = createOrder(database, lab.id, { ...parties, samples }, stampAt(demo.daysAgo));
    if (demo.stage !== 'placed') changeStatus(database, order, { action: 'verify' }, stampAt(demo.daysAgo));
    if (demo.stage === 'completed') complete(view, order, demo, stampAt(demo.daysAgo - 2));
  }
}

function dueDateOf({ daysAgo, rushed }: DemoOrder, now: Date): string {
  const daysLeft = (rushed ? RUSH_DAYS : TURNAROUND_DAYS) - daysAgo;
  return `${new Date(now.getTime() + daysLeft * DAY_MS).toISOString().slice(0, 10)}T17:00:00`;
}

/** Every other sample has a state tracking tag, which is 24 characters long. */
function identifiers(number: number) {
  return {
    lims_id: `DL-${number}`,
    batch_id: `B${number}`,
    regulator_sample_id: number % 2 === 1 ? `1A4DE${String(number).padStart(19, '0')}` : null,
  };
}

function complete(view: View, order: OrderRow, demo: DemoOrder, stamp: Stamp): void {
  const { database } = view;
  for (const [index, sample] of samplesOfOrder(database, order.number).entries()) {
    const results = demo.samples[index]?.results;
    if (results) submitResults(view, sample, results, stamp);
  }
  changeStatus(database, getOrder(database, order.number), { action: 'complete' }, stamp);
}
