import { ABOUT } from '../audit.ts';

interface IndexedList {
  table: string;
  /**
   * SQL for all the text by which a row can be found. It must take in every column that a search of the list
   * looks at, and a trigger must note each change to it.
   */
  text: string;
  /** So many take a few milliseconds to index. */
  rowsAtOnce: number;
}

const INSTRUMENT = "(SELECT settings ->> 'name' FROM instruments WHERE instruments.id = instrument_id)";

export const INDEXED_LISTS = {
  results: {
    table: 'results',
    text: `name_in_file, sample_id, category, ${INSTRUMENT},
      (SELECT concat_ws(' ', name, lims_id) FROM samples WHERE samples.lims = results.lims AND samples.id = sample_id)`,
    rowsAtOnce: 400,
  },
  runs: {
    table: 'runs',
    text: `label, ${INSTRUMENT},
      (SELECT group_concat(concat_ws(' ', sample_id, name_in_file), ' ')
       FROM run_injections JOIN results USING (injection_id) WHERE run_id = runs.id)`,
    rowsAtOnce: 40,
  },
  exports: { table: 'exports', text: `path, ${INSTRUMENT}`, rowsAtOnce: 1000 },
  sheets: {
    table: 'prep_sheets',
    text: `path, ${INSTRUMENT},
      (SELECT group_concat(data ->> 'name', ' ') FROM prep_rows WHERE sheet_id = prep_sheets.id)`,
    rowsAtOnce: 40,
  },
  orders: {
    table: 'order_keys',
    text: `order_id,
      (SELECT concat_ws(' ', lims_id, name)
       FROM orders LEFT JOIN clients ON clients.lims = orders.lims AND clients.id = client_id
       WHERE orders.lims = order_keys.lims AND orders.id = order_keys.order_id),
      (SELECT group_concat(concat_ws(' ', samples.id, name, lims_id, regulator_id), ' ')
       FROM samples INDEXED BY samples_by_order
       WHERE samples.lims = order_keys.lims AND samples.order_id = order_keys.order_id)`,
    rowsAtOnce: 100,
  },
  audit: { table: 'audit', text: `summary, actor, ${ABOUT}`, rowsAtOnce: 400 },
  // Apart, because a result's figures hold most trigrams of any ID.
  changes: { table: 'audit', text: 'before, after', rowsAtOnce: 100 },
} satisfies Record<string, IndexedList>;

export type ListName = keyof typeof INDEXED_LISTS;

export const LIST_NAMES = Object.keys(INDEXED_LISTS).filter(
  (name): name is ListName => name in INDEXED_LISTS,
);
