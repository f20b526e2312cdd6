import { PAGE_SIZE } from '../../../shared/contract/common.ts';
import { ORDER_FILTERS } from '../../../shared/contract/orders.ts';
import { ORDER_STATUS } from '../../../shared/lims/order-status.ts';
import { type Call, call } from './call.ts';
import { ordersOf } from './made-up.ts';

const DAY_MS = 24 * 60 * 60 * 1000;
/** One of thirty. */
const STRAIN = ordersOf(1)[0][0].strain_name;
const NOWHERE = 'no such thing';
const hplc = { instrumentId: 1 };
const delivered = { states: ['delivered'] };

const daysAgo = (days: number) => new Date(Date.now() - days * DAY_MS).toISOString();
const hasItems = ({ items }) => items.length > 0;
const isEmpty = ({ items }) => items.length === 0;
const hasSome = (list) => list.length > 0;
/** The page of a list with one row for each sample that lies a tenth of the way through the smaller lab's. */
const laterPage = (fewest: number) => Math.ceil(fewest / 10 / PAGE_SIZE);

/** What the search of each list is tried with, besides words of its own. */
function searches(name: string, list, isOf: (item, sample) => boolean): Call[] {
  return [
    call(
      `${name}, search for a sample's ID`,
      ({ ui }, { id }) => list(ui, id),
      ({ items }, sample) => items.some((item) => isOf(item, sample)),
    ),
    call(`${name}, search for the start of an ID`, ({ ui }, { id }) => list(ui, id.slice(0, -7)), hasItems),
    call(`${name}, search for what nearly all hold`, ({ ui }) => list(ui, 'lab'), hasItems),
    call(`${name}, search for what none holds`, ({ ui }) => list(ui, NOWHERE), isEmpty),
    call(`${name}, search for two letters that none holds`, ({ ui }) => list(ui, 'zq'), isEmpty),
  ];
}

const COUNTS = [
  call(
    'overview.get',
    ({ ui }) => ui.overview.get(),
    ({ counts }, _, facts) =>
      counts.results.delivered === facts.delivered && counts.exports.read === facts.exportsRead,
  ),
  call(
    'today.get',
    ({ ui }) => ui.today.get(),
    ({ activity, lastFiles }) => hasSome(activity) && lastFiles.length === 3,
  ),
  call(
    'outbox.counts',
    ({ ui }) => ui.outbox.counts(),
    ({ waiting }, _, facts) => waiting === facts.waiting,
  ),
  call('outbox.list', ({ ui }) => ui.outbox.list({}), hasItems),
  call('outbox.list, search', ({ ui }) => ui.outbox.list({ search: 'metals' }), hasItems),
  call(
    'firstRun.progress',
    ({ ui }) => ui.firstRun.progress(hplc),
    ({ counts }) => counts.delivered > 0,
  ),
];

const RESULTS = [
  call(
    'results.list, needing attention',
    ({ ui }) => ui.results.list({ states: ['held', 'parked'] }),
    ({ total }, _, facts) => total === facts.needingAttention,
  ),
  call(
    'results.list, delivered',
    ({ ui }) => ui.results.list(delivered),
    ({ total }, _, facts) => total === facts.delivered,
  ),
  call(
    'results.list, a later page',
    ({ ui, fewest }) => ui.results.list({ ...delivered, page: laterPage(fewest) }),
    hasItems,
  ),
  call('results.list, not samples', ({ ui }) => ui.results.list({ states: ['ignored'] }), hasItems),
  call(
    'results.list, search for a strain',
    ({ ui }) => ui.results.list({ ...delivered, search: STRAIN }),
    hasItems,
  ),
  ...searches(
    'results.list',
    (ui, search) => ui.results.list({ ...delivered, search }),
    (result, { id }) => result.sample.id === id,
  ),
  call(
    'results.get',
    ({ ui }, { resultId }) => ui.results.get({ id: resultId }),
    ({ sample }, { id }) => sample.id === id,
  ),
];

const RUNS = [
  call('runs.list', ({ ui }) => ui.runs.list({}), hasItems),
  call(
    'runs.list, attention first',
    ({ ui }) => ui.runs.list({ attentionFirst: true }),
    ({ items: [{ counts }] }) => counts.held + counts.parked > 0,
  ),
  call('runs.list, needing attention', ({ ui }) => ui.runs.list({ needingAttention: true }), hasItems),
  call('runs.list, of an instrument', ({ ui }) => ui.runs.list(hplc), hasItems),
  ...searches(
    'runs.list',
    (ui, search) => ui.runs.list({ search, attentionFirst: true }),
    (run, { runId }) => run.id === runId,
  ),
  call(
    'runs.get',
    ({ ui }, { runId }) => ui.runs.get({ id: runId }),
    ({ rows }, { id }) => rows.some(({ name }) => name === id),
  ),
  call(
    'runs.values',
    ({ ui }, { resultId }) =>
      ui.runs.values({ ids: Array.from({ length: 20 }, (_, index) => resultId + index) }),
    ({ results }) => hasSome(results),
  ),
];

const ORDERS = [
  call('orders.list', ({ ui }) => ui.orders.list({}), hasItems),
  call(
    'orders.list, a later page',
    ({ ui, fewest }) => ui.orders.list({ page: laterPage(fewest) }),
    hasItems,
  ),
  call(
    'orders.list, urgent first',
    ({ ui }) => ui.orders.list({ sort: 'urgent' }),
    ({ items }) => items[0].statusId !== ORDER_STATUS.completed,
  ),
  call('orders.list, completed', ({ ui }) => ui.orders.list({ statusId: ORDER_STATUS.completed }), hasItems),
  ...ORDER_FILTERS.map((only) =>
    call(
      `orders.list, only ${only}`,
      ({ ui }) => ui.orders.list({ only }),
      ({ total }, _, { openOrders }) => (only === 'open' ? total === openOrders : total <= openOrders),
    ),
  ),
  call('orders.list, search for a strain', ({ ui }) => ui.orders.list({ search: STRAIN }), hasItems),
  call('orders.list, search for a client', ({ ui }) => ui.orders.list({ search: 'Grower 2' }), hasItems),
  ...searches(
    'orders.list',
    (ui, search) => ui.orders.list({ search }),
    (order, { orderId }) => order.id === orderId,
  ),
  call(
    'orders.get',
    ({ ui }, { orderId }) => ui.orders.get({ orderId }),
    ({ samples }) => hasSome(samples),
  ),
  call(
    "orders.lookUp, an order's ID",
    ({ ui }, { orderLabId }) => ui.orders.lookUp({ code: orderLabId }),
    ({ orderIds }, { orderId }) => orderIds[0] === orderId,
  ),
  call(
    'orders.choices',
    ({ ui }) => ui.orders.choices(),
    ({ clients }) => hasSome(clients),
  ),
];

const SAMPLES = [
  ...searches(
    'orders.findSamples',
    async (ui, search) => ({ items: await ui.orders.findSamples({ search }) }),
    (found, { id }) => found.id === id,
  ),
  call('orders.findSamples, a strain', ({ ui }) => ui.orders.findSamples({ search: STRAIN }), hasSome),
  call(
    "orders.findSamples, a tag's end",
    ({ ui }, { tag }) => ui.orders.findSamples({ search: tag.slice(-10) }),
    (found, { id }) => found.some((sample) => sample.id === id),
  ),
  call(
    "orders.lookUp, a sample's tag",
    ({ ui }, { tag }) => ui.orders.lookUp({ code: tag }),
    ({ sampleIds }, { id }) => sampleIds[0] === id,
  ),
  call(
    'typed.checkSample',
    ({ ui }, { labId }) => ui.typed.checkSample({ category: 'metals', name: labId }),
    ({ sample }, { id }) => sample.id === id,
  ),
  call('worklist.samples', ({ ui }) => ui.worklist.samples({ ...hplc, notReceived: true }), hasItems),
];

const FILES = [
  call('exports.list', ({ ui }) => ui.exports.list({}), hasItems),
  call(
    'exports.list, a later page',
    ({ ui, fewest }) => ui.exports.list({ page: laterPage(fewest) }),
    hasItems,
  ),
  call(
    'exports.list, refused',
    ({ ui }) => ui.exports.list({ status: 'refused' }),
    ({ total }, _, facts) => total === facts.refused,
  ),
  call(
    "exports.list, an instrument's read",
    ({ ui }) => ui.exports.list({ ...hplc, status: 'read' }),
    hasItems,
  ),
  call('exports.list, of the last week', ({ ui }) => ui.exports.list({ since: daysAgo(7) }), hasItems),
  ...searches(
    'exports.list',
    (ui, search) => ui.exports.list({ search }),
    (file, { exportId }) => file.id === exportId,
  ),
  call('exports.injections', ({ ui }, { exportId }) => ui.exports.injections({ id: exportId }), hasItems),
];

const PREP = [
  call('prep.sheets', ({ ui }) => ui.prep.sheets({}), hasItems),
  call('prep.sheets, search', ({ ui }) => ui.prep.sheets({ search: 'run-000000' }), hasItems),
  call('prep.rows', ({ ui }) => ui.prep.rows({}), hasItems),
  call('prep.rows, in-force', ({ ui }) => ui.prep.rows({ filter: 'in-force' }), hasItems),
  ...['problems', 'unmatched', 'out-of-force'].map((filter) =>
    call(`prep.rows, ${filter}`, ({ ui }) => ui.prep.rows({ filter }), isEmpty),
  ),
  ...searches(
    'prep.rows',
    (ui, search) => ui.prep.rows({ search }),
    (row, { id }) => row.sampleId === id,
  ),
];

const AUDIT = [
  call('audit.list', ({ ui }) => ui.audit.list({}), hasItems),
  call('audit.list, by people', ({ ui }) => ui.audit.list({ peopleOnly: true }), hasItems),
  call('audit.list, by a rare actor', ({ ui }) => ui.audit.list({ actor: 'Settings file' }), hasItems),
  ...Object.entries({ day: 1, month: 30 }).map(([period, days]) =>
    call(
      `audit.list, a past ${period}`,
      ({ ui }, { orderedAt }) =>
        ui.audit.list({
          from: orderedAt,
          until: new Date(Date.parse(orderedAt) + days * DAY_MS).toISOString(),
        }),
      hasItems,
    ),
  ),
  ...searches(
    'audit.list',
    (ui, search) => ui.audit.list({ search }),
    ({ about }, { id }) => about.includes(id),
  ),
  call('audit.actors', ({ ui }) => ui.audit.actors(), hasSome),
];

const QC_AND_SETTINGS = [
  call('recoveries.series', ({ ui }) => ui.recoveries.series(hplc), hasSome),
  call(
    'recoveries.chart',
    ({ ui }) => ui.recoveries.chart({ ...hplc, kind: 'ccv', analyte: 'thca' }),
    ({ points }) => hasSome(points),
  ),
  call(
    'limits.get',
    ({ ui }) => ui.limits.get(),
    ({ sampleKinds }) => hasSome(sampleKinds),
  ),
  call(
    'method.choices',
    ({ ui }) => ui.method.choices({ ...hplc, categories: ['cannabinoids'] }),
    ({ reported }) => reported.includes('thca'),
  ),
  call('limsSetUp.clients', ({ ui }) => ui.limsSetUp.clients({}), hasItems),
  call(
    'limsSetUp.packages',
    ({ ui }) => ui.limsSetUp.packages(),
    ({ packages }) => hasSome(packages),
  ),
];

export const UI_CALLS = [COUNTS, RESULTS, RUNS, ORDERS, SAMPLES, FILES, PREP, AUDIT, QC_AND_SETTINGS].flat();
