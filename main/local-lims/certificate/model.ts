import { CATEGORY_NAMES, categoryLabel, GENERAL_CATEGORY } from '../../../shared/lims/categories.ts';
import type { CategoryResults, TestResults } from '../../../shared/lims/test-results.ts';
import { overallVerdict, type Verdict } from '../records/verdicts.ts';
import {
  clientsOf,
  type Fact,
  joined,
  labOf,
  notesOf,
  type Party,
  sampleFacts,
  testFacts,
  textOf,
} from './facts.ts';
import { compoundLabel } from './labels.ts';
import { type Section, sectionOf } from './section.ts';
import type { CertificateSource } from './source.ts';

/** Every word and number of a certificate. The PDF and the public page only lay it out. */
export interface Certificate {
  lab: Party;
  clients: Party[];
  sampleId: string;
  sampleName: string;
  facts: Fact[];
  publicUrl: string;
  /** Null where nothing was tested. */
  verdict: Verdict | null;
  /** Empty unless the lab marked the certificate as amended. */
  amendment: string;
  /** The totals, in their report units. */
  highlights: Fact[];
  sections: Section[];
  /** From the general category. */
  notes: string[];
  signatories: Signatory[];
  legend: string;
}

export interface Signatory {
  name: string;
  title: string;
  /** The tests signed for. Empty for one who signs the whole certificate. */
  tests: string;
}

const LEGEND = [
  'ND: not detected. LOD: limit of detection. LOQ: limit of quantitation.',
  '<LOQ: detected, but too low to quantify. >: above the range of the method.',
  'Tested: reported with no pass or fail. Pass and fail are judged before rounding.',
  'Order and report dates are in UTC. The results relate only to the sample tested.',
].join(' ');

export function certificateOf(source: CertificateSource): Certificate {
  const { categories } = source.results;
  const general = categories[GENERAL_CATEGORY];
  const sections = CATEGORY_NAMES.flatMap((category) => {
    const results = categories[category];
    return results ? [sectionOf(category, results)] : [];
  });
  const verdict = overallVerdict(categories);
  return {
    lab: labOf(source.lab),
    clients: clientsOf(source.client, source.order),
    sampleId: source.sample.id,
    sampleName: source.sample.sample_name,
    facts: [...sampleFacts(source), ...generalFacts(general)],
    publicUrl: source.publicUrl,
    verdict: sections.length === 0 && verdict === 'completed' ? null : verdict,
    amendment: amendmentOf(general),
    highlights: sections.flatMap(highlightsOf),
    sections,
    notes: notesOf(general?.info_fields ?? {}),
    signatories: signatoriesOf(categories),
    legend: LEGEND,
  };
}

function generalFacts(general: CategoryResults | undefined): Fact[] {
  if (!general) return [];
  const entries = general.compounds.map(({ name, value }) => ({
    label: compoundLabel(GENERAL_CATEGORY, name),
    value,
  }));
  return [...testFacts(general.info_fields), ...entries];
}

function amendmentOf(general: CategoryResults | undefined): string {
  const { amended, amended_notes: notes } = general?.info_fields ?? {};
  const flagged = /^(true|1|yes)$/i.test(String(amended));
  return flagged || textOf(notes) ? joined(['Amended certificate.', notes], ' ') : '';
}

function highlightsOf({ totals, columns }: Section): Fact[] {
  return totals.map(({ name, cells: [result = ''] }) => ({
    label: name,
    value: /^\d/.test(result) ? joined([result, columns[0]?.unit], ' ') : result,
  }));
}

/** Each once. The `signature` field is the address of an image, which is never fetched. */
function signatoriesOf(categories: TestResults['categories']): Signatory[] {
  const signers = new Map<string, { name: string; title: string; signed: string[] }>();
  for (const category of [GENERAL_CATEGORY, ...CATEGORY_NAMES]) {
    const info = categories[category]?.info_fields;
    const name = textOf(info?.signatory_name);
    const title = textOf(info?.signatory_title);
    if (!name && !title) continue;
    const key = JSON.stringify([name, title]);
    signers.set(key, { name, title, signed: [...(signers.get(key)?.signed ?? []), category] });
  }
  return [...signers.values()].map(({ name, title, signed }) => ({
    name,
    title,
    tests: signed.includes(GENERAL_CATEGORY) ? '' : signed.map(categoryLabel).join(', '),
  }));
}
