// Workings are most of the database, so new rows hold them compressed, in zlib's format, and keep in the
// text column only the parts that queries look into. Older rows stay as they are.
export const PACKED_WORKINGS = `
ALTER TABLE results ADD COLUMN packed_workings BLOB;
ALTER TABLE release_records ADD COLUMN packed_record BLOB;
`;
