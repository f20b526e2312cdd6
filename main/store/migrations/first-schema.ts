// A column named `lims` holds the key of the LIMS that its row belongs to: `embedded`, or an address.
export const FIRST_SCHEMA = `
CREATE TABLE preferences (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

CREATE TABLE instruments (
  id INTEGER PRIMARY KEY,
  version INTEGER NOT NULL,
  settings TEXT NOT NULL,
  removed_at TEXT
) STRICT;

-- Every version of the lab's limits, since a result names the one that it was judged by.
CREATE TABLE action_limits (
  version INTEGER PRIMARY KEY,
  hash TEXT NOT NULL,
  limits TEXT NOT NULL
) STRICT;

CREATE TABLE instrument_versions (
  instrument_id INTEGER NOT NULL REFERENCES instruments,
  version INTEGER NOT NULL,
  settings TEXT NOT NULL,
  saved_at TEXT NOT NULL,
  PRIMARY KEY (instrument_id, version)
) STRICT;

CREATE TABLE analysts (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL,
  folded_name TEXT NOT NULL UNIQUE,
  pin_hash TEXT,
  pin_set_at TEXT,
  pin_set_by TEXT,
  wrong_tries INTEGER NOT NULL DEFAULT 0,
  last_try_at INTEGER NOT NULL DEFAULT 0,
  retired_at TEXT
) STRICT;

-- An analyst's PIN, given for one change that is about to be made.
CREATE TABLE consents (
  change TEXT NOT NULL,
  analyst_id INTEGER NOT NULL REFERENCES analysts,
  given_at INTEGER NOT NULL,
  PRIMARY KEY (change, analyst_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE exports (
  id INTEGER PRIMARY KEY,
  instrument_id INTEGER NOT NULL REFERENCES instruments,
  folder TEXT NOT NULL,
  path TEXT NOT NULL,
  hash TEXT,
  -- The settings that it was read with, so that it is read again when they change.
  read_with TEXT NOT NULL,
  received_at TEXT NOT NULL,
  status TEXT NOT NULL,
  format TEXT,
  reason TEXT,
  warnings TEXT NOT NULL,
  added_by TEXT
) STRICT;
CREATE INDEX exports_by_instrument ON exports (instrument_id);
CREATE INDEX exports_by_hash ON exports (instrument_id, hash);
CREATE INDEX exports_by_path ON exports (instrument_id, folder, path);
CREATE INDEX exports_by_status ON exports (status);

-- Exports whose review may have been lost in a restore.
CREATE TABLE doubted_exports (hash TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;

-- The size and time at which each file was last dealt with, so that a scan opens only what changed.
CREATE TABLE files (
  instrument_id INTEGER NOT NULL REFERENCES instruments,
  folder TEXT NOT NULL,
  path TEXT NOT NULL,
  stamp TEXT NOT NULL,
  PRIMARY KEY (instrument_id, folder, path)
) STRICT, WITHOUT ROWID;

CREATE TABLE injections (
  id INTEGER PRIMARY KEY,
  -- A revision shares the origin of the injection that it revises, and so its sample and prep.
  origin_id INTEGER REFERENCES injections,
  instrument_id INTEGER NOT NULL REFERENCES instruments,
  export_id INTEGER NOT NULL REFERENCES exports,
  identity TEXT NOT NULL,
  fingerprint TEXT NOT NULL,
  data TEXT NOT NULL,
  vanished_in INTEGER REFERENCES exports,
  prep TEXT NOT NULL DEFAULT '{}',
  lims TEXT,
  sample_id TEXT,
  assigned INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX injections_by_origin ON injections (origin_id);
CREATE INDEX injections_by_fingerprint ON injections (instrument_id, fingerprint);
CREATE INDEX injections_by_moment ON injections (instrument_id, coalesce(data ->> 'acquiredAt', data ->> 'acquiredRaw'));
CREATE INDEX injections_by_sample ON injections (lims, sample_id, instrument_id);

CREATE TABLE export_injections (
  export_id INTEGER NOT NULL REFERENCES exports,
  injection_id INTEGER NOT NULL REFERENCES injections,
  -- Its place in the file, which is its place in the run where there are no times.
  position INTEGER NOT NULL,
  PRIMARY KEY (export_id, injection_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX export_injections_by_injection ON export_injections (injection_id);

-- One file, as its newest version has it. One that a person imported has no instrument or folder.
CREATE TABLE prep_sheets (
  id INTEGER PRIMARY KEY,
  instrument_id INTEGER REFERENCES instruments,
  folder TEXT,
  path TEXT NOT NULL,
  hash TEXT NOT NULL,
  received_at TEXT NOT NULL,
  imported_by TEXT,
  warnings TEXT NOT NULL,
  UNIQUE (instrument_id, folder, path)
) STRICT;

CREATE TABLE prep_rows (
  id INTEGER PRIMARY KEY,
  sheet_id INTEGER NOT NULL REFERENCES prep_sheets,
  -- The version that first held it, and its cell there.
  hash TEXT NOT NULL,
  at TEXT NOT NULL,
  -- Its cell in the last version that held it.
  last_at TEXT NOT NULL,
  folded_name TEXT NOT NULL,
  -- The IDs that the name could be, with or without a suffix.
  stems TEXT NOT NULL,
  is_qc INTEGER NOT NULL,
  -- Null follows the categories of the sheet's instrument.
  categories TEXT,
  data TEXT NOT NULL,
  standing TEXT NOT NULL,
  withdrawn_for TEXT
) STRICT;
CREATE INDEX prep_rows_by_name ON prep_rows (folded_name);
CREATE INDEX prep_rows_by_sheet ON prep_rows (sheet_id);

-- The injections that people review together.
CREATE TABLE runs (
  id INTEGER PRIMARY KEY,
  instrument_id INTEGER NOT NULL REFERENCES instruments,
  basis TEXT NOT NULL,
  label TEXT NOT NULL,
  started_at TEXT,
  received_at TEXT NOT NULL
) STRICT;
CREATE INDEX runs_by_arrival ON runs (received_at);

CREATE TABLE run_injections (
  injection_id INTEGER PRIMARY KEY REFERENCES injections,
  run_id INTEGER NOT NULL REFERENCES runs
) STRICT;
CREATE INDEX run_injections_by_run ON run_injections (run_id);

-- A result has a sample, or else the origin of the injection that is still looking for one.
CREATE TABLE results (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  instrument_id INTEGER NOT NULL REFERENCES instruments,
  category TEXT NOT NULL,
  lims TEXT,
  sample_id TEXT,
  origin_id INTEGER UNIQUE REFERENCES injections,
  -- Its newest injection, in whose run it is listed.
  injection_id INTEGER REFERENCES injections,
  name_in_file TEXT NOT NULL,
  verdict TEXT NOT NULL,
  state TEXT NOT NULL,
  reason TEXT,
  version TEXT NOT NULL,
  holds TEXT NOT NULL,
  choices TEXT NOT NULL,
  workings TEXT NOT NULL,
  updated_at TEXT NOT NULL,
  UNIQUE (lims, sample_id, instrument_id, category),
  CHECK ((sample_id IS NULL) <> (origin_id IS NULL))
) STRICT;
CREATE INDEX results_by_instrument ON results (instrument_id, state);
CREATE INDEX results_by_state ON results (state, id);
CREATE INDEX results_by_injection ON results (injection_id, state);

-- The points of the QC charts. No verdict on a result rests on them.
CREATE TABLE recoveries (
  injection_id INTEGER NOT NULL REFERENCES injections,
  kind TEXT NOT NULL,
  analyte TEXT NOT NULL,
  instrument_id INTEGER NOT NULL REFERENCES instruments,
  -- Shared by the versions of one check.
  check_key TEXT NOT NULL,
  at TEXT NOT NULL,
  verdict TEXT NOT NULL,
  percent TEXT,
  fault TEXT,
  low TEXT NOT NULL,
  high TEXT NOT NULL,
  -- A result that was judged with it. No foreign key, which would scan this table at each deleted result.
  result_id INTEGER,
  PRIMARY KEY (injection_id, kind, analyte)
) STRICT, WITHOUT ROWID;
CREATE INDEX recoveries_by_series ON recoveries (instrument_id, kind, analyte, at);
CREATE INDEX recoveries_failed ON recoveries (instrument_id, kind, analyte, verdict, at) WHERE verdict = 'fail';
CREATE INDEX recoveries_of_spikes ON recoveries (result_id) WHERE kind = 'spike';

CREATE TABLE deliveries (
  id INTEGER PRIMARY KEY,
  result_id INTEGER NOT NULL REFERENCES results,
  lims TEXT NOT NULL,
  sample_id TEXT NOT NULL,
  category TEXT NOT NULL,
  payload TEXT NOT NULL,
  injection_ids TEXT NOT NULL,
  state TEXT NOT NULL,
  reason TEXT,
  -- Set on a parked delivery that goes on by itself once the read-back rule is known.
  awaits_rule INTEGER NOT NULL DEFAULT 0,
  -- Set by a restore, since a person may have rejected its result after the backup was made.
  doubted INTEGER NOT NULL DEFAULT 0,
  conflicts TEXT NOT NULL DEFAULT '[]',
  may_overwrite TEXT NOT NULL DEFAULT '[]',
  attempts INTEGER NOT NULL DEFAULT 0,
  -- How often the LIMS took its values and then did not have them.
  losses INTEGER NOT NULL DEFAULT 0,
  next_attempt_at INTEGER NOT NULL DEFAULT 0,
  created_at TEXT NOT NULL,
  -- Set before the first submission, because from then on the LIMS may hold these values.
  sent_at TEXT,
  delivered_at TEXT
) STRICT;
CREATE INDEX deliveries_by_result ON deliveries (result_id);
CREATE INDEX deliveries_by_sample ON deliveries (lims, sample_id);
CREATE INDEX deliveries_by_state ON deliveries (state, lims, next_attempt_at);

-- How a result stood when a delivery was queued, for its trace. Apart, so that the outbox's rows stay small.
CREATE TABLE release_records (
  delivery_id INTEGER PRIMARY KEY REFERENCES deliveries,
  record TEXT NOT NULL
) STRICT;

CREATE TABLE submissions (
  id INTEGER PRIMARY KEY,
  lims TEXT NOT NULL,
  sample_id TEXT NOT NULL,
  submitted_at TEXT NOT NULL,
  raw_read TEXT NOT NULL,
  read_back_rule TEXT,
  body TEXT NOT NULL,
  raw_read_back TEXT,
  read_back_at TEXT,
  -- The deliveries that it was made for.
  delivery_ids TEXT NOT NULL
) STRICT;
CREATE INDEX submissions_by_sample ON submissions (lims, sample_id);

CREATE TABLE checks (
  lims TEXT NOT NULL,
  sample_id TEXT NOT NULL,
  stage INTEGER NOT NULL,
  due_at INTEGER NOT NULL,
  PRIMARY KEY (lims, sample_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX checks_by_time ON checks (lims, due_at);

-- Each sample's moisture as the LIMS last gave it, for results that are reported by dry weight.
CREATE TABLE lims_moisture (
  lims TEXT NOT NULL,
  sample_id TEXT NOT NULL,
  percent TEXT,
  read_at INTEGER NOT NULL,
  -- Later than read_at where the last read failed.
  asked_at INTEGER NOT NULL,
  PRIMARY KEY (lims, sample_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE orders (
  lims TEXT NOT NULL,
  id TEXT NOT NULL,
  lims_id TEXT,
  client_id INTEGER,
  status_id INTEGER NOT NULL,
  ordered_at TEXT,
  -- The LIMS's own time of completion, and when this PC first saw it.
  completed_at TEXT,
  seen_completed_at INTEGER,
  PRIMARY KEY (lims, id)
) STRICT, WITHOUT ROWID;
CREATE INDEX orders_by_date ON orders (lims, ordered_at, id);
CREATE INDEX orders_by_status ON orders (lims, status_id, ordered_at);

-- When an order's own record was last asked for, and the status that it had then.
CREATE TABLE order_reads (
  lims TEXT NOT NULL,
  id TEXT NOT NULL,
  status_id INTEGER NOT NULL,
  tried_at INTEGER NOT NULL,
  PRIMARY KEY (lims, id)
) STRICT, WITHOUT ROWID;

-- What only a sample's own record tells. The last four are lists of categories.
CREATE TABLE sample_progress (
  lims TEXT NOT NULL,
  id TEXT NOT NULL,
  read_at TEXT NOT NULL,
  due_on TEXT,
  rush INTEGER NOT NULL,
  rushed TEXT NOT NULL,
  draft TEXT NOT NULL,
  published TEXT NOT NULL,
  outdated TEXT NOT NULL,
  PRIMARY KEY (lims, id)
) STRICT, WITHOUT ROWID;
CREATE INDEX outdated_samples ON sample_progress (lims) WHERE outdated <> '[]';

-- A person's write to the LIMS that has had no answer, and what was there before it.
CREATE TABLE unanswered_writes (
  key TEXT PRIMARY KEY,
  sent_at INTEGER NOT NULL,
  found_before TEXT NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE samples (
  lims TEXT NOT NULL,
  id TEXT NOT NULL,
  order_id TEXT NOT NULL,
  name TEXT NOT NULL,
  lims_id TEXT,
  regulator_id TEXT,
  package_ids TEXT NOT NULL,
  -- The names of its type, category and industry.
  kinds TEXT NOT NULL,
  PRIMARY KEY (lims, id)
) STRICT, WITHOUT ROWID;
CREATE INDEX samples_by_order ON samples (lims, order_id);

-- Each sample's three IDs, folded for matching. SQLite's own folding knows only ASCII.
CREATE TABLE sample_aliases (
  lims TEXT NOT NULL,
  alias TEXT NOT NULL,
  sample_id TEXT NOT NULL,
  PRIMARY KEY (lims, alias, sample_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX sample_aliases_by_sample ON sample_aliases (lims, sample_id);
CREATE INDEX sample_aliases_by_alias ON sample_aliases (alias);

CREATE TABLE clients (
  lims TEXT NOT NULL,
  id INTEGER NOT NULL,
  name TEXT NOT NULL,
  PRIMARY KEY (lims, id)
) STRICT, WITHOUT ROWID;

CREATE TABLE test_packages (
  lims TEXT NOT NULL,
  id INTEGER NOT NULL,
  categories TEXT NOT NULL,
  PRIMARY KEY (lims, id)
) STRICT, WITHOUT ROWID;

CREATE TABLE audit (
  -- A number is never used twice, so an entry that is removed from the end still leaves a gap.
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  at TEXT NOT NULL,
  actor TEXT NOT NULL,
  subject TEXT NOT NULL,
  summary TEXT NOT NULL,
  before TEXT,
  after TEXT,
  hash TEXT NOT NULL
) STRICT;
CREATE INDEX audit_by_subject ON audit (subject);
CREATE INDEX audit_by_actor ON audit (actor);
CREATE INDEX audit_by_time ON audit (at);
CREATE TRIGGER audit_refuses_update BEFORE UPDATE ON audit
BEGIN SELECT RAISE(ABORT, 'The audit trail is append-only'); END;
CREATE TRIGGER audit_refuses_delete BEFORE DELETE ON audit
BEGIN SELECT RAISE(ABORT, 'The audit trail is append-only'); END;
-- INSERT OR REPLACE removes a row without firing the trigger above.
CREATE TRIGGER audit_refuses_replace BEFORE INSERT ON audit WHEN NEW.id <= (SELECT max(id) FROM audit)
BEGIN SELECT RAISE(ABORT, 'The audit trail is append-only'); END;
`;
