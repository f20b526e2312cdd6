import type { Trace, TraceSection } from '../../shared/contract/trace.ts';
import { type Finding, type Line, STATE_LABELS, type Workings } from '../../shared/workings.ts';
import type { TraceRecord } from '../results/record/record.ts';
import { qcSections } from './qc-section.ts';
import type { Traced } from './versions.ts';
import {
  amount,
  asInFile,
  correctionOf,
  factorInput,
  type Input,
  joined,
  judgementOf,
  labelled,
  nameOfInjection,
  outcomeOf,
  rangeOf,
  sampleInputs,
  stacked,
  time,
} from './words.ts';

/** Every compound, sum and total, and every reading that has no compound. */
export function numbersOf({ findings, lines }: Workings): Trace['numbers'] {
  const labels = new Map([
    ...findings.map(({ compound }) => [compound.name, compound.displayName] as const),
    ...lines.map((line) => [aboutOf(line), line.compound?.displayName ?? line.reading.analyte] as const),
  ]);
  return [...labels].map(([about, label]) => ({ about, label }));
}

function aboutOf({ compound, key }: Line): string {
  return compound?.name ?? key;
}

/** One number, then each reading that it comes from or that was passed over for it. */
export function numberSections(traced: Traced, about: string): TraceSection[] {
  const { findings, lines } = traced.record.workings;
  const finding = findings.find(({ compound }) => compound.name === about);
  const readings = lines
    .filter((line) => aboutOf(line) === about || finding?.lineKeys.includes(line.key))
    .sort((first, second) => Number(second.outcome === 'sent') - Number(first.outcome === 'sent'))
    .map((line) => readingSection(line, traced.record));
  const sources = lines.filter(({ key }) => finding?.lineKeys.includes(key)).map(aboutOf);
  if (finding)
    return [findingSection(finding, traced), ...readings, ...qcSections(traced.record.workings, sources)];
  return readings.length > 0
    ? readings
    : [{ title: 'No such number', rows: [['Value', 'This version has none.']] }];
}

function findingSection(finding: Finding, { record, readBacks }: Traced): TraceSection {
  const { compound, value, state, sent, working, uncertainty } = finding;
  const unit = record.workings.reportUnit;
  const answers = readBacks.flatMap(({ readAt, values }) =>
    values
      .filter((one) => one.compound === compound.name)
      .map(({ returned, outcome }) => joined(' · ', returned, outcome, readAt && `read ${time(readAt)}`)),
  );
  return {
    title: compound.displayName,
    rows: labelled(
      ['Value', joined(' · ', amount(value, unit), STATE_LABELS[state], !sent && 'not sent itself')],
      ['Working', working],
      ['Range', rangeOf(finding, unit)],
      ['Uncertainty', uncertainty && `± ${amount(uncertainty, unit)}`],
      ['Action limit', judgementOf(finding)],
      ['The LIMS returned', stacked(...answers)],
    ),
  };
}

function readingSection(line: Line, { workings, injections }: TraceRecord): TraceSection {
  const injection = injections.find(({ id }) => id === line.injectionId);
  const factors = workings.factors.filter(({ injectionId }) => injectionId === line.injectionId);
  return {
    title: `Reading of ${line.reading.analyte} in ${nameOfInjection(injection)}`,
    rows: [
      ...labelled(
        ['File and cell', joined(', ', injection?.path, line.reading.at)],
        ['In the file', asInFile(line)],
        ['Correction', correctionOf(line)],
      ),
      ...[...factors.map(factorInput), ...sampleInputs(workings)].map(inputRow),
      ...labelled(
        ['Working', line.working],
        [
          'Gives',
          joined(' · ', outcomeOf(line, workings.reportUnit), line.state && STATE_LABELS[line.state]),
        ],
        ['Note', line.note],
      ),
    ],
  };
}

function inputRow([label, value, source]: Input): string[] {
  return [label, joined(' · ', value, source)];
}
