import { COMPOUNDS } from '../../../main/local-lims/reference/compounds.ts';
import { seededRandom } from '../../faults/random.ts';

/**
 * A full compliance panel: 150 analytes from six instruments. Most contaminants are not detected.
 * Terpenes and metals are in units on which the two read-back rules differ.
 */
export const PANEL = [
  { category: 'cannabinoids', test: 'Cannabinoids', unit: '%', analytes: 16, detectedPercent: 60 },
  { category: 'terpenes', test: 'Terpenes', unit: 'mg/g', analytes: 35, detectedPercent: 60 },
  { category: 'pesticides', test: 'Pesticides', unit: 'ppm', analytes: 66, detectedPercent: 5, limit: '5' },
  { category: 'solvents', test: 'Solvents', unit: 'ppm', analytes: 20, detectedPercent: 20, limit: '290' },
  { category: 'metals', test: 'Metals', unit: 'ppm', analytes: 8, detectedPercent: 70, limit: '4' },
  { category: 'mycotoxins', test: 'Mycotoxins', unit: 'ppb', analytes: 5, detectedPercent: 5, limit: '20' },
].map((test) => ({
  ...test,
  names: COMPOUNDS.filter(({ category, synonymFor }) => category === test.category && !synonymFor)
    .slice(0, test.analytes)
    .map(({ name }) => name),
}));

const LOD = '0.003';
const LOQ = '0.01';

/** As decimal text, by compound. */
export function valuesOf(sampleId, { category, names, detectedPercent }) {
  const random = seededRandom(sampleId, category);
  const value = () => (random.between(1, 100) <= detectedPercent ? random.between(2000, 300_000) / 1e5 : 0);
  return Object.fromEntries(names.map((name) => [name, String(value())]));
}

/** A plain table. */
export function exportText(sampleIds, test) {
  const rows = sampleIds.flatMap((id) =>
    Object.entries(valuesOf(id, test)).map(([name, value]) =>
      [id, name, value === '0' ? 'ND' : value, test.unit, LOD, LOQ].join(),
    ),
  );
  return `${['Sample,Analyte,Result,Unit,LOD,LOQ', ...rows].join('\n')}\n`;
}

export function limitTables() {
  return PANEL.filter(({ limit }) => limit).map(({ category, test, names, limit, unit }) => ({
    name: test,
    category,
    limits: names.map((analyte) => ({ analyte, limit, unit })),
  }));
}

/** The same amounts and limits as the bridge sends for a sample. */
export function submissionOf(sampleId) {
  const categoryOf = (test) => ({
    info_fields: { input_units: test.unit, report_units: test.unit },
    compounds: Object.entries(valuesOf(sampleId, test)).map(([name, value]) => ({
      name,
      value,
      lod: LOD,
      loq: LOQ,
      limit: test.limit,
    })),
  });
  const categories = Object.fromEntries(PANEL.map((test) => [test.category, categoryOf(test)]));
  return { categories, skip_coa: true };
}
