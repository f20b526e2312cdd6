import { connect } from '../../../main/data-folder/driver.ts';
import { databasePath } from '../../../main/data-folder/folder.ts';

export type Facts = ReturnType<typeof factsOf>;

/** What the calls ask about and must answer, read from the rows with none of the product's queries. */
export function factsOf(dataDir: string) {
  const database = connect(databasePath(dataDir, 'bridge'), { readonly: true });
  const count = (from: string): number => database.prepare(`SELECT count(*) FROM ${from}`).pluck().get();
  const samples = count('samples');
  /** From all through the history, so that no call is answered from what the one before has read. */
  const past = database
    .prepare(
      `SELECT samples.id, samples.lims_id AS labId, regulator_id AS tag, order_id AS orderId,
         orders.lims_id AS orderLabId, ordered_at AS orderedAt, results.id AS resultId, run_id AS runId,
         (SELECT export_id FROM injections WHERE id = injection_id) AS exportId
       FROM orders CROSS JOIN samples INDEXED BY samples_by_order ON samples.lims = orders.lims AND order_id = orders.id
       CROSS JOIN results ON results.lims = samples.lims AND sample_id = samples.id AND instrument_id = 1
       CROSS JOIN run_injections USING (injection_id)
       WHERE status_id = 4 GROUP BY orders.lims, orders.id ORDER BY substr(orders.lims_id, -1), orders.id`,
    )
    .all();
  const facts = {
    samples,
    orders: count('orders'),
    delivered: count("results WHERE state = 'delivered'"),
    needingAttention: count("results WHERE state IN ('held', 'parked')"),
    waiting: count("deliveries WHERE state = 'waiting'"),
    exportsRead: count("exports WHERE status = 'read'"),
    refused: count("exports WHERE status = 'refused'"),
    openOrders: count('orders WHERE status_id IN (2, 3)'),
    pastSample: (turn: number) => past[(turn * 7919) % past.length],
  };
  database.close();
  return facts;
}
