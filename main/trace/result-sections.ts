import type { TraceSection } from '../../shared/contract/trace.ts';
import { STATE_LABELS } from '../../shared/workings.ts';
import type { TraceRecord } from '../results/record/record.ts';
import { qcSections } from './qc-section.ts';
import type { Traced } from './versions.ts';
import {
  amount,
  asInFile,
  correctionOf,
  factorInput,
  joined,
  judgementOf,
  nameOfInjection,
  outcomeOf,
  rangeOf,
  sampleInputs,
  stacked,
  time,
} from './words.ts';

/** Every number of a version. Its injections are numbered, since a rerun can have the first one's name. */
export function resultSections(traced: Traced): TraceSection[] {
  const { record } = traced;
  return [
    findings(record),
    injections(record),
    readings(record),
    factors(record),
    ...qcSections(record.workings),
    readBack(traced),
  ];
}

function findings({ workings }: TraceRecord): TraceSection {
  const unit = workings.reportUnit;
  return {
    title: 'Values',
    note: workings.footnote ? `Footnote: ${workings.footnote}` : undefined,
    columns: ['Compound', 'Value', 'State', 'Range', 'Remarks'],
    rows: workings.findings.map((finding) => [
      finding.compound.displayName,
      amount(finding.value, unit),
      STATE_LABELS[finding.state],
      rangeOf(finding, unit),
      stacked(
        finding.working,
        finding.uncertainty && `Uncertainty ± ${amount(finding.uncertainty, unit)}`,
        judgementOf(finding),
        !finding.sent && 'Not sent itself',
      ),
    ]),
  };
}

function numberOf({ injections }: TraceRecord, injectionId: number): string {
  return String(injections.findIndex(({ id }) => id === injectionId) + 1);
}

function injections(record: TraceRecord): TraceSection {
  const { usedIds, qcIds } = record.workings;
  const roleOf = (id: number) => (qcIds.includes(id) ? 'QC' : 'Not used');
  return {
    title: 'Injections',
    columns: ['No.', 'Name and time in the file', 'File', 'Received', 'Use'],
    rows: record.injections.map((injection) => [
      numberOf(record, injection.id),
      nameOfInjection(injection),
      stacked(injection.path, injection.hash && `SHA-256 ${injection.hash.slice(0, 12)}…`),
      time(injection.receivedAt),
      stacked(
        usedIds.includes(injection.id) ? 'Used' : roleOf(injection.id),
        injection.assigned && 'Assigned to the sample by a person',
      ),
    ]),
  };
}

function readings(record: TraceRecord): TraceSection {
  const { lines, reportUnit } = record.workings;
  return {
    title: 'Readings',
    columns: ['Injection', 'Analyte', 'Cell', 'In the file', 'Working', 'Gives'],
    rows: lines.map((line) => {
      const { analyte, at } = line.reading;
      const mapped = line.compound?.displayName;
      return [
        numberOf(record, line.injectionId),
        joined(' → ', analyte, mapped?.toLowerCase() !== analyte.toLowerCase() && mapped),
        at,
        asInFile(line),
        stacked(correctionOf(line), line.working, line.note),
        outcomeOf(line, reportUnit),
      ];
    }),
  };
}

function factors(record: TraceRecord): TraceSection {
  const { workings } = record;
  return {
    title: 'Factors',
    columns: ['Injection', 'Factor', 'Value', 'Source'],
    rows: [
      ...workings.factors.map((use) => [numberOf(record, use.injectionId), ...factorInput(use)]),
      ...sampleInputs(workings).map((input) => ['All', ...input]),
    ],
  };
}

function readBack({ record, readBacks }: Traced): TraceSection {
  const nameOf = (key: string) =>
    record.workings.findings.find(({ compound }) => compound.name === key)?.compound.displayName ?? key;
  return {
    title: 'Read-back from the LIMS',
    columns: ['Read', 'Compound', 'Submitted', 'Returned', 'Comparison'],
    rows: readBacks.flatMap(({ readAt, values }) =>
      values.map(({ compound, submitted, returned, outcome }) => [
        readAt ? time(readAt) : '',
        nameOf(compound),
        submitted,
        returned,
        outcome,
      ]),
    ),
  };
}
