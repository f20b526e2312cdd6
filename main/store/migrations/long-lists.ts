function tallied(table: string, column: string): string {
  const add = (row: 'OLD' | 'NEW', amount: number) =>
    `INSERT INTO tallies VALUES ('${table}', ${row}.${column}, ${row}.instrument_id, ${amount})
     ON CONFLICT DO UPDATE SET count = count + excluded.count;`;
  return `
INSERT INTO tallies SELECT '${table}', ${column}, instrument_id, count(*) FROM ${table} GROUP BY instrument_id, ${column};
CREATE TRIGGER ${table}_tally_insert AFTER INSERT ON ${table} BEGIN ${add('NEW', 1)} END;
CREATE TRIGGER ${table}_tally_delete AFTER DELETE ON ${table} BEGIN ${add('OLD', -1)} END;
CREATE TRIGGER ${table}_tally_update AFTER UPDATE OF ${column}, instrument_id ON ${table}
WHEN (OLD.${column}, OLD.instrument_id) IS NOT (NEW.${column}, NEW.instrument_id)
BEGIN ${add('OLD', -1)} ${add('NEW', 1)} END;`;
}

function namesNoSample(row: string): string {
  return `NOT ${row}.is_qc AND NOT EXISTS (
    SELECT 1 FROM json_each(${row}.stems) AS stem CROSS JOIN sample_aliases ON alias = stem.value)`;
}

/** Each stem is a beginning of the name, which has an index. */
function prepRowsNaming(alias: string): string {
  return `SELECT id FROM prep_rows WHERE folded_name >= ${alias} AND folded_name < ${alias} || char(1114111)
    AND ${alias} IN (SELECT value FROM json_each(stems))`;
}

/** What keeps counts, lists and the start from reading years of rows. */
export const LONG_LISTS = `
-- How many results and exports each instrument has in each state.
CREATE TABLE tallies (
  list TEXT NOT NULL,
  state TEXT NOT NULL,
  instrument_id INTEGER NOT NULL,
  count INTEGER NOT NULL,
  PRIMARY KEY (list, state, instrument_id)
) STRICT, WITHOUT ROWID;
${tallied('results', 'state')}
${tallied('exports', 'status')}

CREATE INDEX exports_by_arrival ON exports (received_at);
CREATE INDEX exports_by_reading ON exports (instrument_id, read_with);
CREATE INDEX injections_by_instrument ON injections (instrument_id);
CREATE INDEX results_ignored_by_time ON results (state, updated_at) WHERE state = 'ignored';
CREATE INDEX runs_by_instrument ON runs (instrument_id, received_at);
CREATE INDEX orders_by_folded_id ON orders (lims, id COLLATE NOCASE);
CREATE INDEX orders_by_folded_lims_id ON orders (lims, lims_id COLLATE NOCASE);
CREATE INDEX samples_by_kinds ON samples (lims, kinds);
CREATE INDEX prep_sheets_by_arrival ON prep_sheets (received_at);
CREATE INDEX prep_rows_with_problems ON prep_rows (sheet_id)
WHERE standing = 'cut-off' OR data ->> 'problem' IS NOT NULL;
CREATE INDEX prep_rows_out_of_force ON prep_rows (sheet_id)
WHERE NOT (standing IN ('current', 'kept', 'cut-off') AND withdrawn_for IS NULL);

-- Takes in every prep row that names no sample in any LIMS. It may have a few more.
CREATE TABLE unmatched_prep_rows (row_id INTEGER PRIMARY KEY) STRICT;
INSERT INTO unmatched_prep_rows SELECT id FROM prep_rows WHERE ${namesNoSample('prep_rows')};
CREATE TRIGGER prep_row_added AFTER INSERT ON prep_rows WHEN ${namesNoSample('NEW')}
BEGIN INSERT INTO unmatched_prep_rows VALUES (NEW.id); END;
CREATE TRIGGER alias_added AFTER INSERT ON sample_aliases
BEGIN DELETE FROM unmatched_prep_rows WHERE row_id IN (${prepRowsNaming('NEW.alias')}); END;
CREATE TRIGGER alias_deleted AFTER DELETE ON sample_aliases
BEGIN INSERT INTO unmatched_prep_rows ${prepRowsNaming('OLD.alias')} ON CONFLICT DO NOTHING; END;
`;
