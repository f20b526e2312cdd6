import { win32 } from 'node:path';
import { version } from '../../package.json';
import type { Trace, TraceFile, TraceSection } from '../../shared/contract/trace.ts';
import { messageOf, UserError } from '../basics/errors.ts';
import type { Archive } from '../intake/archive.ts';
import { type Sheet, widthsToFit, xlsxFile } from '../spreadsheets/xlsx.ts';
import { now } from '../store/store.ts';
import { reportPage } from './report-page.ts';
import { labelled, time } from './words.ts';

/** The bytes that were read, under the name that they had. The archive checks them against their hash. */
export async function archivedFile(archive: Archive, { files }: Trace, hash: string): Promise<File> {
  const file = files.find((candidate) => candidate.hash === hash);
  if (!file) throw new UserError('This version does not come from that file. Open its trace again.');
  const bytes = await archive.read(hash);
  // Windows' rule knows both kinds of separator.
  return new File([Buffer.from(bytes)], win32.basename(file.path), { type: 'application/octet-stream' });
}

/** The trace of a whole version, for an assessor. */
export async function reportFile(archive: Archive, trace: Trace, format: 'html' | 'xlsx'): Promise<File> {
  const { title, warning, versions } = trace;
  const sections = [
    ...trace.sections.filter(({ appendix }) => !appendix),
    await checkedFiles(archive, trace.files),
    { title: 'All versions', columns: ['Newest first'], rows: versions.map(({ label }) => [label]) },
    ...trace.sections.filter(({ appendix }) => appendix),
  ];
  const made = `Made ${time(now())} by Assay Bridge ${version}`;
  const released = versions.filter((one) => one.version !== 'now').reverse();
  const place = released.findIndex((one) => one.version === trace.version) + 1;
  const stem = `trace ${title} ${place ? `v${place}` : 'unreleased'}`.replace(/[^\p{L}\p{N}.]+/gu, '-');

  if (format === 'html')
    return new File([reportPage({ title, made, warning, sections })], `${stem}.html`, { type: 'text/html' });
  const heading = labelled(['Trace of', title], ['Report', made], ['Warning', warning]);
  return xlsxFile(
    `${stem}.xlsx`,
    sections.map((section, index) => sheetOf(section, index === 0 ? heading : [])),
  );
}

async function checkedFiles(archive: Archive, files: TraceFile[]): Promise<TraceSection> {
  const rows: string[][] = [];
  for (const { kind, path, hash } of files) {
    const finding = await archive.read(hash).then(() => 'Matches its hash', messageOf);
    rows.push([kind, path, hash, finding]);
  }
  return {
    title: 'Archived files',
    note: 'Each was read and checked when this report was made.',
    columns: ['Kind', 'File', 'SHA-256', 'Archived copy'],
    rows,
  };
}

function sheetOf({ title, note, columns, rows }: TraceSection, heading: string[][]): Sheet {
  // A cell shows a line break only when it is set to wrap.
  const table = [...heading, ...(columns ? [columns] : []), ...rows].map((row) =>
    row.map((cell) => cell.replaceAll('\n', '; ').replaceAll('\u00a0', ' ')),
  );
  return { name: title, rows: note ? [...table, [], [note]] : table, widths: widthsToFit(table) };
}
