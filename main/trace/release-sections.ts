import type { Approval, Proof } from '../../shared/analysts.ts';
import type { TraceSection } from '../../shared/contract/trace.ts';
import { categoryLabel } from '../../shared/lims/categories.ts';
import type { TraceRecord } from '../results/record/record.ts';
import { limitsAt } from '../store/action-limits.ts';
import { historyOf } from '../store/audit.ts';
import { describeLims } from '../store/connection.ts';
import { settingsAt } from '../store/instruments.ts';
import type { Store } from '../store/store.ts';
import type { Traced } from './versions.ts';
import { joined, labelled, stacked, time } from './words.ts';

const PROOF_WORDS: Record<Proof, string> = {
  name: 'name typed, without a PIN',
  'sign-in': 'signed in with their PIN',
  pin: 'PIN entered for this approval',
};

const NOT_RECORDED = 'Not recorded, since these workings were not released';

/** Whose version it is, what it was calculated with, who let it go, and what the LIMS made of it. */
export function summary(store: Store, traced: Traced): TraceSection {
  const { result, record, label, vouchedBy } = traced;
  const { sample, instrumentId } = result;
  const { versions } = record;
  const settings = versions && settingsAt(store, instrumentId, versions.settings);
  return {
    title: 'Release',
    rows: labelled(
      [
        'Sample',
        sample ? joined(', ', sample.sampleId, record.sampleName) : `None for "${result.nameInFile}"`,
      ],
      ['Test', `${categoryLabel(result.category)}, on ${record.instrumentName}`],
      ['Version', label],
      ['Holds', !traced.delivery && stacked(...result.holds.map(({ message }) => message))],
      ['Approved by', stacked(...record.approvals.map(describeApproval)) || whyNoApproval(traced)],
      [
        'Settings',
        settings
          ? `Version ${versions.settings}, saved ${time(settings.savedAt)}, with release "${settings.release}"`
          : NOT_RECORDED,
      ],
      ['Action limits', describeLimits(record)],
      ['Calculated by', versions && `Assay Bridge ${versions.app}`],
      [
        'LIMS',
        sample && traced.delivery && stacked(`For ${describeLims(sample.lims)}`, ...exchanges(traced)),
      ],
      [
        'Audit trail',
        vouchedBy !== undefined && `Entry ${vouchedBy} holds the hash of this version's record`,
      ],
    ),
  };
}

function describeApproval({ name, at, proof, pinSetBy }: Approval): string {
  const setter = proof !== 'name' && pinSetBy && `PIN last set by ${pinSetBy}`;
  return `${name}, ${time(at)} (${joined('; ', PROOF_WORDS[proof], setter)})`;
}

function whyNoApproval({ delivery }: Traced): string {
  return delivery ? 'No one: it was released automatically' : 'No one';
}

function describeLimits({ versions, workings: { judgement } }: TraceRecord): string {
  if (!judgement)
    return versions?.limits ? `Version ${versions.limits}: no table was applied` : 'None applied';
  const { table, productClass, status, missing } = judgement;
  return stacked(
    `${versions ? `Version ${versions.limits}` : NOT_RECORDED}: ${joined(', for ', table, productClass)}`,
    `Status: ${status}`,
    missing.length > 0 && `Not in this result: ${missing.map(({ displayName }) => displayName).join(', ')}`,
  );
}

function exchanges({ delivery, readBacks }: Traced): string[] {
  const lines = readBacks.map(({ submittedAt, readAt, values }) => {
    const same = values.filter(({ outcome }) => outcome === 'Same').length;
    const answer = readAt ? `${same} of ${values.length} values read back the same` : 'not read back';
    return `Submitted ${time(submittedAt)}: ${answer}`;
  });
  if (lines.length > 0) return lines;
  return delivery?.deliveredAt
    ? [`Not submitted: the LIMS already had these values at ${time(delivery.deliveredAt)}`]
    : ['Not submitted'];
}

export function decisions({ record }: Traced): TraceSection {
  return { title: 'Decisions in force', ...eventTable(record.decisions) };
}

export function appendices(store: Store, { result, record }: Traced): TraceSection[] {
  const { versions, workings } = record;
  const settings = versions && settingsAt(store, result.instrumentId, versions.settings).stored;
  const { judgement } = workings;
  const tables = (versions && judgement ? limitsAt(store, versions.limits).tables : []).filter(
    ({ name, category, productClass }) =>
      name === judgement?.table &&
      category === result.category &&
      (!productClass || productClass === judgement.productClass),
  );
  const tableRows = tables.flatMap(({ limits, ...table }) => [
    ...fieldsOf(table),
    ...limits.map(({ analyte, limit, unit }) => [`Limit of ${analyte}`, `${limit} ${unit}`]),
  ]);
  return [
    { title: 'Settings of the instrument', note: 'As they were for this version.', rows: fieldsOf(settings) },
    { title: 'Table of limits', note: 'As it was for this version.', rows: tableRows },
    {
      title: 'History of the result',
      note: 'Of every version of this result, up to today.',
      ...eventTable(historyOf(store, `result:${result.id}`)),
    },
  ].map((section) => ({ ...section, appendix: true }));
}

function eventTable(events: TraceRecord['decisions']) {
  return {
    columns: ['When', 'Who', 'What'],
    rows: events.map(({ at, actor, summary }) => [time(at), actor, summary]),
  };
}

/** A row for each value, under its path in the settings file. */
function fieldsOf(value: unknown, path = ''): string[][] {
  if (typeof value !== 'object' || value === null) return path ? [[path, String(value)]] : [];
  if (Array.isArray(value) && value.every((item) => typeof item !== 'object'))
    return labelled([path, value.join(', ')]);
  return Object.entries(value).flatMap(([name, inner]) => fieldsOf(inner, joined(' › ', path, name)));
}
