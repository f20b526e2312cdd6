const LISTS = ['results', 'runs', 'exports', 'sheets', 'orders', 'audit', 'changes'];

function indexOf(list: string): string {
  return `
CREATE VIRTUAL TABLE ${list}_text USING fts5 (text, tokenize = trigram, content = '', contentless_delete = 1, detail = none);
CREATE VIRTUAL TABLE ${list}_trigrams USING fts5vocab (${list}_text, instance);
INSERT INTO search_marks VALUES ('${list}', 0);`;
}

/** `ids` selects one column named `id`. Rows beyond the mark are still to be indexed anyway. */
function stale(list: string, ids: string): string {
  return `INSERT INTO search_stale SELECT '${list}', id FROM (${ids})
    WHERE id <= (SELECT last_id FROM search_marks WHERE list = '${list}') ON CONFLICT DO NOTHING;`;
}

function orderChanged(orderId: string): string {
  const itsKey = `SELECT id FROM order_keys WHERE lims = NEW.lims AND order_id = ${orderId}`;
  return `INSERT INTO order_keys (lims, order_id) SELECT NEW.lims, ${orderId} WHERE NOT EXISTS (${itsKey});
    ${stale('orders', itsKey)}`;
}

const SAMPLE_CHANGED = `${orderChanged('NEW.order_id')}
  ${stale('results', 'SELECT id FROM results WHERE lims = NEW.lims AND sample_id = NEW.id')}`;
const CLIENT_CHANGED = stale(
  'orders',
  `SELECT order_keys.id FROM orders JOIN order_keys ON order_keys.lims = orders.lims AND order_id = orders.id
   WHERE orders.lims = NEW.lims AND client_id = NEW.id`,
);
const ITS_RUN = 'SELECT run_id AS id FROM run_injections WHERE injection_id = NEW.injection_id';
const entriesAbout = (kind: string) => `SELECT id FROM audit WHERE subject = '${kind}:' || OLD.id`;

/** It starts empty, and is filled in the background. The triggers only note which indexed rows have changed. */
export const SEARCH_INDEX = `
-- The id up to which each list's rows have been indexed.
CREATE TABLE search_marks (list TEXT PRIMARY KEY, last_id INTEGER NOT NULL) STRICT, WITHOUT ROWID;
CREATE TABLE search_stale (list TEXT NOT NULL, id INTEGER NOT NULL, PRIMARY KEY (list, id)) STRICT, WITHOUT ROWID;
${LISTS.map(indexOf).join('')}

-- The index needs a number for each order.
CREATE TABLE order_keys (
  id INTEGER PRIMARY KEY,
  lims TEXT NOT NULL,
  order_id TEXT NOT NULL,
  UNIQUE (lims, order_id)
) STRICT;
INSERT INTO order_keys (lims, order_id) SELECT lims, id FROM orders UNION SELECT lims, order_id FROM samples;

CREATE TRIGGER search_order_added AFTER INSERT ON orders BEGIN ${orderChanged('NEW.id')} END;
CREATE TRIGGER search_order_changed AFTER UPDATE OF lims_id, client_id ON orders BEGIN ${orderChanged('NEW.id')} END;
CREATE TRIGGER search_sample_added AFTER INSERT ON samples BEGIN ${SAMPLE_CHANGED} END;
CREATE TRIGGER search_sample_changed AFTER UPDATE ON samples BEGIN ${SAMPLE_CHANGED} END;
CREATE TRIGGER search_client_added AFTER INSERT ON clients BEGIN ${CLIENT_CHANGED} END;
CREATE TRIGGER search_client_changed AFTER UPDATE ON clients BEGIN ${CLIENT_CHANGED} END;

CREATE TRIGGER search_result_added AFTER INSERT ON results BEGIN ${stale('runs', ITS_RUN)} END;
CREATE TRIGGER search_result_changed AFTER UPDATE OF name_in_file, injection_id ON results
WHEN (OLD.name_in_file, OLD.injection_id) IS NOT (NEW.name_in_file, NEW.injection_id)
BEGIN
  ${stale('results', 'SELECT NEW.id AS id')}
  ${stale('runs', ITS_RUN)}
  ${stale('audit', entriesAbout('result'))}
END;
CREATE TRIGGER search_result_deleted AFTER DELETE ON results BEGIN ${stale('audit', entriesAbout('result'))} END;

CREATE TRIGGER search_run_joined AFTER INSERT ON run_injections BEGIN ${stale('runs', 'SELECT NEW.run_id AS id')} END;
CREATE TRIGGER search_run_changed AFTER UPDATE OF run_id ON run_injections
BEGIN ${stale('runs', 'SELECT NEW.run_id AS id')} END;
CREATE TRIGGER search_run_renamed AFTER UPDATE OF label ON runs WHEN OLD.label <> NEW.label
BEGIN ${stale('runs', 'SELECT NEW.id AS id')} END;

CREATE TRIGGER search_prep_row_added AFTER INSERT ON prep_rows BEGIN ${stale('sheets', 'SELECT NEW.sheet_id AS id')} END;
CREATE TRIGGER search_sheet_renamed AFTER UPDATE OF path ON prep_sheets WHEN OLD.path <> NEW.path
BEGIN ${stale('sheets', 'SELECT NEW.id AS id')} ${stale('audit', entriesAbout('prep'))} END;

CREATE TRIGGER search_instrument_renamed AFTER UPDATE OF settings ON instruments
WHEN OLD.settings ->> 'name' IS NOT NEW.settings ->> 'name'
BEGIN UPDATE search_marks SET last_id = 0 WHERE list NOT IN ('orders', 'changes'); END;
`;
