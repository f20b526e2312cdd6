// How each table's rows are copied. A column is counted on from the ids of the table that it names, passed
// through `copied()` for new IDs and dates, or given by SQL. The others stay as they are.
export interface CopiedTable {
  name: string;
  ids?: Record<string, string>;
  texts?: string[];
  sql?: Record<string, string>;
}

/** Spread like real hashes, so that their indexes are as scattered. */
const scattered = (column: string) =>
  `printf('%08x', (@copy * 2654435761 + rowid * 40503) % 4294967296) || substr(${column}, 9)`;

/** The release records and the raw submissions are left out. They are half of the size, and no list reads them. */
export const BRIDGE_TABLES: CopiedTable[] = [
  { name: 'orders', texts: ['id', 'lims_id', 'ordered_at', 'completed_at'] },
  { name: 'samples', texts: ['id', 'order_id', 'lims_id', 'regulator_id'] },
  { name: 'sample_aliases', texts: ['alias', 'sample_id'] },
  { name: 'sample_progress', texts: ['id', 'read_at'] },
  {
    name: 'exports',
    ids: { id: 'exports' },
    texts: ['path', 'received_at'],
    sql: { hash: scattered('hash') },
  },
  { name: 'files', texts: ['path'] },
  {
    name: 'injections',
    ids: { id: 'injections', origin_id: 'injections', export_id: 'exports' },
    texts: ['data', 'sample_id'],
    sql: { identity: "identity || ' ' || @copy", fingerprint: scattered('fingerprint') },
  },
  { name: 'export_injections', ids: { export_id: 'exports', injection_id: 'injections' } },
  { name: 'prep_sheets', ids: { id: 'prep_sheets' }, texts: ['path', 'received_at'] },
  {
    name: 'prep_rows',
    ids: { id: 'prep_rows', sheet_id: 'prep_sheets' },
    texts: ['folded_name', 'stems', 'data'],
  },
  { name: 'runs', ids: { id: 'runs' }, texts: ['label', 'started_at', 'received_at'] },
  { name: 'run_injections', ids: { injection_id: 'injections', run_id: 'runs' } },
  {
    name: 'results',
    ids: { id: 'results', origin_id: 'injections', injection_id: 'injections' },
    texts: ['sample_id', 'name_in_file', 'updated_at'],
  },
  {
    name: 'recoveries',
    ids: { injection_id: 'injections', result_id: 'results' },
    texts: ['at'],
    sql: { check_key: "check_key || ' ' || @copy" },
  },
  {
    name: 'deliveries',
    ids: { id: 'deliveries', result_id: 'results' },
    texts: ['sample_id', 'created_at', 'sent_at', 'delivered_at'],
  },
];

export const LIMS_TABLES: CopiedTable[] = [
  {
    name: 'orders',
    ids: { number: 'orders' },
    texts: ['id', 'lims_id', 'ordered_date', 'verified_date', 'completed_date', 'last_modified'],
  },
  {
    name: 'samples',
    ids: { number: 'samples', order_number: 'orders' },
    texts: [
      ...['id', 'regulator_sample_id', 'regulator_batch_id', 'harvest_id', 'details'],
      ...['date_published', 'last_modified', 'last_visibly_modified'],
    ],
    sql: { public_key: scattered('public_key') },
  },
  { name: 'sample_packages', ids: { sample_number: 'samples' } },
  {
    name: 'lab_data',
    ids: { id: 'lab_data', sample_number: 'samples' },
    texts: ['created_at', 'published_at'],
  },
  {
    name: 'files',
    ids: { id: 'files', order_number: 'orders', sample_number: 'samples' },
    texts: ['filename', 'created_at'],
    sql: { public_key: scattered('public_key') },
  },
  {
    name: 'logs',
    ids: { id: 'logs', order_number: 'orders', sample_number: 'samples' },
    texts: ['log_time'],
  },
];
