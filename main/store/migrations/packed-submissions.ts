// A submission's three texts are long and repetitive, so new rows hold them compressed, in zlib's format,
// and leave the text columns empty. Older rows stay as they are.
export const PACKED_SUBMISSIONS = `
ALTER TABLE submissions ADD COLUMN packed_read BLOB;
ALTER TABLE submissions ADD COLUMN packed_body BLOB;
ALTER TABLE submissions ADD COLUMN packed_read_back BLOB;
`;
