import type { Migration } from '../../data-folder/sqlite.ts';

// Times are UTC text in the form that the API returns, which sorts as time does.
// What lists filter on has a column; the rest of an order or a sample is JSON in `details`.
export const MIGRATIONS: readonly Migration[] = [
  `
  CREATE TABLE organizations (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL CHECK (kind IN ('lab', 'client')),
    name TEXT NOT NULL,
    order_code TEXT CHECK ((order_code IS NOT NULL) = (kind = 'lab')),
    training INTEGER NOT NULL DEFAULT 0,
    api_access TEXT NOT NULL DEFAULT 'allowed' CHECK (api_access IN ('allowed', 'restricted', 'denied')),
    email TEXT,
    phone TEXT,
    url TEXT,
    public_url TEXT,
    last_modified TEXT NOT NULL
  ) STRICT;

  CREATE TABLE lab_clients (
    lab_id INTEGER NOT NULL REFERENCES organizations,
    client_id INTEGER NOT NULL REFERENCES organizations,
    PRIMARY KEY (lab_id, client_id)
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE addresses (
    id INTEGER PRIMARY KEY,
    organization_id INTEGER NOT NULL REFERENCES organizations,
    address_line_1 TEXT NOT NULL,
    address_line_2 TEXT,
    city TEXT NOT NULL,
    state_abbreviation TEXT NOT NULL,
    zipcode TEXT NOT NULL
  ) STRICT;
  CREATE INDEX addresses_by_organization ON addresses (organization_id);

  CREATE TABLE licenses (
    id INTEGER PRIMARY KEY,
    organization_id INTEGER NOT NULL REFERENCES organizations,
    license_number TEXT NOT NULL,
    license_code TEXT,
    nickname TEXT NOT NULL,
    license_designation_name TEXT NOT NULL,
    license_type_name TEXT NOT NULL
  ) STRICT;
  CREATE INDEX licenses_by_organization ON licenses (organization_id);

  CREATE TABLE api_keys (
    id INTEGER PRIMARY KEY,
    organization_id INTEGER NOT NULL REFERENCES organizations,
    label TEXT NOT NULL,
    api_key TEXT NOT NULL UNIQUE,
    api_secret TEXT NOT NULL,
    credential_type TEXT NOT NULL DEFAULT 'api-secret',
    signing_required INTEGER NOT NULL DEFAULT 1,
    created_at TEXT NOT NULL,
    revoked_at TEXT
  ) STRICT;

  CREATE TABLE test_packages (
    id INTEGER PRIMARY KEY,
    lab_id INTEGER NOT NULL REFERENCES organizations,
    name TEXT NOT NULL,
    description TEXT NOT NULL,
    price_cents INTEGER NOT NULL,
    minimum_quantity REAL NOT NULL DEFAULT 0,
    test_type_ids TEXT NOT NULL,
    active INTEGER NOT NULL DEFAULT 1
  ) STRICT;

  CREATE TABLE orders (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    lab_id INTEGER NOT NULL REFERENCES organizations,
    client_id INTEGER NOT NULL REFERENCES organizations,
    lab_license_id INTEGER NOT NULL REFERENCES licenses,
    client_license_id INTEGER NOT NULL REFERENCES licenses,
    address_id INTEGER NOT NULL REFERENCES addresses,
    industry_id INTEGER NOT NULL,
    status_id INTEGER NOT NULL,
    lims_id TEXT,
    ordered_date TEXT NOT NULL,
    verified_date TEXT,
    completed_date TEXT,
    verified_message TEXT,
    completed_message TEXT,
    rejected_message TEXT,
    last_modified TEXT NOT NULL,
    details TEXT NOT NULL
  ) STRICT;
  -- Holds every filter, so that a list skips to its page without reading the orders before it.
  CREATE INDEX orders_listed ON orders (lab_id, number, status_id, client_id, last_modified);
  CREATE INDEX orders_by_client ON orders (client_id, number);
  -- The same two for lists of samples, which go by the order's date.
  CREATE INDEX orders_by_date ON orders (lab_id, ordered_date DESC, number, status_id, client_id, last_modified);
  CREATE INDEX orders_by_client_and_date ON orders (client_id, ordered_date DESC, number);

  CREATE TABLE samples (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    order_number INTEGER NOT NULL REFERENCES orders,
    public_key TEXT NOT NULL UNIQUE,
    regulator_sample_id TEXT,
    regulator_batch_id TEXT,
    harvest_id TEXT,
    cover_image_id INTEGER REFERENCES files,
    initial_weight TEXT,
    initial_weight_unit TEXT,
    weight_on_hand TEXT,
    weight_on_hand_unit TEXT,
    date_published TEXT,
    last_modified TEXT NOT NULL,
    -- What the client is told, which a draft must not move.
    last_visibly_modified TEXT NOT NULL,
    details TEXT NOT NULL
  ) STRICT;
  CREATE INDEX samples_by_order ON samples (order_number);
  CREATE INDEX samples_by_regulator_id ON samples (regulator_sample_id) WHERE regulator_sample_id IS NOT NULL;
  CREATE INDEX samples_by_batch ON samples (regulator_batch_id) WHERE regulator_batch_id IS NOT NULL;
  CREATE INDEX samples_by_harvest ON samples (harvest_id) WHERE harvest_id IS NOT NULL;

  -- The price is the one that applied when the sample was ordered.
  CREATE TABLE sample_packages (
    sample_number INTEGER NOT NULL REFERENCES samples,
    package_id INTEGER NOT NULL REFERENCES test_packages,
    price_cents INTEGER NOT NULL,
    PRIMARY KEY (sample_number, package_id)
  ) STRICT, WITHOUT ROWID;

  -- Results as submitted. A sample has at most one draft, and keeps every version that was published.
  CREATE TABLE lab_data (
    id INTEGER PRIMARY KEY,
    sample_number INTEGER NOT NULL REFERENCES samples,
    created_at TEXT NOT NULL,
    published_at TEXT,
    results TEXT NOT NULL
  ) STRICT;
  CREATE INDEX lab_data_by_sample ON lab_data (sample_number);
  CREATE UNIQUE INDEX one_draft_per_sample ON lab_data (sample_number) WHERE published_at IS NULL;

  CREATE TABLE files (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    public_key TEXT NOT NULL UNIQUE,
    url_secret TEXT NOT NULL,
    order_number INTEGER NOT NULL REFERENCES orders,
    sample_number INTEGER REFERENCES samples,
    kind TEXT NOT NULL CHECK (kind IN ('coa', 'coa_addition', 'image', 'document')),
    state TEXT NOT NULL CHECK (state IN ('draft', 'published', 'retired')),
    filename TEXT NOT NULL,
    media_type TEXT NOT NULL,
    generated INTEGER NOT NULL,
    created_at TEXT NOT NULL
  ) STRICT;
  CREATE INDEX files_by_subject ON files (order_number, sample_number);
  CREATE UNIQUE INDEX one_coa_per_state ON files (sample_number, state) WHERE kind = 'coa' AND state != 'retired';
  CREATE INDEX samples_by_cover ON samples (cover_image_id) WHERE cover_image_id IS NOT NULL;

  -- In the database, so that a file is saved with its record or not at all, and one backup holds both.
  CREATE TABLE file_contents (
    file_id INTEGER PRIMARY KEY REFERENCES files ON DELETE CASCADE,
    source TEXT,
    bytes BLOB
  ) STRICT;

  CREATE TABLE invitations (
    lab_id INTEGER NOT NULL REFERENCES organizations,
    client_id INTEGER NOT NULL REFERENCES organizations,
    email TEXT NOT NULL COLLATE NOCASE,
    role TEXT NOT NULL,
    first_name TEXT,
    last_name TEXT,
    invited_date TEXT NOT NULL,
    PRIMARY KEY (lab_id, client_id, email)
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE logs (
    id INTEGER PRIMARY KEY,
    order_number INTEGER NOT NULL REFERENCES orders,
    sample_number INTEGER REFERENCES samples,
    user_id INTEGER NOT NULL,
    user_name TEXT NOT NULL,
    log_time TEXT NOT NULL,
    message TEXT NOT NULL
  ) STRICT;
  CREATE INDEX logs_by_subject ON logs (order_number, sample_number);
  `,
  `
  -- For the filters that few orders pass, such as a bridge's poll.
  CREATE INDEX orders_by_change ON orders (last_modified);
  CREATE INDEX orders_by_status ON orders (status_id);
  `,
];
