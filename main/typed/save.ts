import type { TypedResults } from '../../shared/contract/typed.ts';
import { CATEGORIES, categoryLabel } from '../../shared/lims/categories.ts';
import type { Injection, Reading } from '../../shared/readings.ts';
import { readTypedValue, TYPED_FORMAT } from '../../shared/typed-results.ts';
import { digest } from '../basics/digest.ts';
import { UserError } from '../basics/errors.ts';
import { checkNoOverlap } from '../intake/folders.ts';
import { keyInjections } from '../intake/recording/compare-injections.ts';
import type { Lab } from '../lab.ts';
import { evaluateOrigins, type Review } from '../results/evaluate.ts';
import { saveInstrument } from '../settings/save-settings.ts';
import type { Row } from '../spreadsheets/cells.ts';
import { xlsxFile } from '../spreadsheets/xlsx.ts';
import { recordAudit } from '../store/audit.ts';
import { currentLims } from '../store/connection.ts';
import { insertExport } from '../store/exports.ts';
import { insertInjection, linkInjection } from '../store/injections.ts';
import { listInstruments } from '../store/instruments.ts';
import { PREFERENCES, setPreference } from '../store/preferences.ts';
import { now } from '../store/store.ts';
import { compoundsOf, namesOf } from './form.ts';
import { typedInstrumentOf, typedSettingsOf } from './instrument.ts';

const TAB = 'Typed';
const HEADINGS = ['Sample', 'Analyte', 'Result', 'Unit', 'Test date', 'Typed by', 'Typed at'];
const RESULT_COLUMN = 'C';
/** The page's date is its own, which can be a day ahead of UTC. */
const LATEST_TEST_MS = 24 * 60 * 60 * 1000;

/** Archives what was typed as a workbook, and takes it on as any other export. */
export async function saveTypedResults({ store, review, intake }: Lab, typed: TypedResults): Promise<void> {
  const { analyst, category, unit, compounds, testedOn, rows } = typed;
  const injections = injectionsOf(review, typed);
  const typedAt = now();
  const lines = injections.flatMap(({ sample, readings }) =>
    readings.map(({ analyte, raw }): Row => [sample, analyte, raw, unit, testedOn, analyst, typedAt]),
  );
  const sheet = { name: TAB, rows: [HEADINGS, ...lines], widths: HEADINGS.map(() => 24) };
  const workbook = await xlsxFile(TAB, [sheet]);
  // A typed export has no reading settings, and in their place is what tells it from a repeated call.
  const readWith = digest(typed);

  await intake.keep(new Uint8Array(await workbook.arrayBuffer()), (hash) => {
    const instrumentId = instrumentFor(review, typed);
    const sql = `SELECT 1 FROM exports WHERE instrument_id = ? AND folder = '' AND read_with = ?`;
    if (store.get(sql, instrumentId, readWith)) return;

    const path = `Typed by ${analyst}.xlsx`;
    const source = { instrumentId, folder: '', path, hash, readWith };
    const exportId = insertExport(store, { ...source, status: 'read', format: TYPED_FORMAT });
    // Never a repeat or a revision: the same figure typed again is a second measurement.
    const ids = keyInjections(injections).map((injection) => insertInjection(store, exportId, injection));
    for (const [position, id] of ids.entries()) linkInjection(store, exportId, id, position);

    setPreference(store, PREFERENCES.typedForm(category), { compounds, unit });
    recordAudit(store, {
      actor: analyst,
      subject: `instrument:${instrumentId}`,
      summary: `Typed ${categoryLabel(category)} for ${rows.length === 1 ? 'one sample' : `${rows.length} samples`}`,
      after: { hash, testedOn, unit, compounds, rows },
    });
    evaluateOrigins(review, ids);
  });
}

function instrumentFor(review: Review, { analyst, category }: TypedResults): number {
  const { store } = review;
  const instrument =
    typedInstrumentOf(store, category) ??
    saveInstrument(review, analyst, null, typedSettingsOf(store, category));
  checkNoOverlap(instrument, listInstruments(store));
  return instrument.id;
}

function injectionsOf(review: Review, typed: TypedResults): Injection[] {
  const { category, unit, testedOn, rows } = typed;
  if (!CATEGORIES[category].units.includes(unit)) {
    throw new UserError(`${categoryLabel(category)} cannot be given in ${unit}.`);
  }
  if (Date.parse(testedOn) > Date.now() + LATEST_TEST_MS)
    throw new UserError(`The test date ${testedOn} is yet to come.`);
  const labels = labelsOf(review, typed);
  let line = 1;

  return rows.map(({ sample, values }) => {
    if (values.length !== labels.length)
      throw new UserError(`${sample} must have one value for each compound.`);
    const readings = labels.flatMap((analyte, index): Reading[] => {
      const raw = values[index];
      if (!raw) return [];
      const value = readTypedValue(raw);
      if ('problem' in value) throw new UserError(`${analyte} of ${sample} is "${raw}". ${value.problem}`);
      line += 1;
      return [{ analyte, ...value, unit, raw, at: `${TAB}!${RESULT_COLUMN}${line}` }];
    });
    if (readings.length === 0) throw new UserError(`${sample} has no value. Type one, or clear the row.`);
    const applied = { mass: false, volume: false, dilution: false };
    return {
      ...namesOf(sample),
      acquiredAt: testedOn,
      acquiredRaw: testedOn,
      factors: {},
      applied,
      readings,
    };
  });
}

/** The name that people know, where it can only mean that compound, and otherwise the LIMS's key. */
function labelsOf(review: Review, { category, compounds }: TypedResults): string[] {
  if (new Set(compounds).size < compounds.length) throw new UserError('A compound is listed twice.');
  const known = compoundsOf(review, category);
  const { mapAnalyte } = review.catalogues.of(currentLims(review.store));
  return compounds.map((key) => {
    const compound = known.find(({ name }) => name === key);
    if (!compound) throw new UserError(`The LIMS lists no "${key}" under ${categoryLabel(category)}.`);
    const mapping = mapAnalyte(compound.displayName, typedSettingsOf(review.store, category));
    return mapping.kind === 'compound' && mapping.compound.name === key ? compound.displayName : key;
  });
}
