// A run is found from its injections' headings, which this index gives without opening their readings.
export const INJECTION_HEADINGS = `
CREATE INDEX injection_headings ON injections (
  instrument_id, data ->> 'acquiredAt', id, origin_id, export_id, lims, sample_id,
  data ->> 'sample', data ->> 'sampleId', data ->> 'kind', data ->> 'kindFrom'
);
`;
