import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import iconv from 'iconv-lite';
import { z } from 'zod';
import {
  categoriesOf,
  describeReportUnits,
  instrumentFieldsSchema,
  type SettingsFile,
  settingsFileSchema,
} from '../../shared/settings.ts';
import { describeIssue, MOST_FAULTS_NAMED } from '../basics/describe-issues.ts';
import { codeOf, messageOf, UserError } from '../basics/errors.ts';
import { isFullPath } from '../basics/full-path.ts';

export function parseSettings(text: string): SettingsFile {
  let json: unknown;
  try {
    json = withoutNulls(JSON.parse(text.replace(/^\uFEFF/, '')));
  } catch (error) {
    throw new UserError(
      `The settings file is not valid JSON (${messageOf(error)}). In a Windows path, write each backslash twice.`,
    );
  }
  const parsed = settingsFileSchema.safeParse(json, { reportInput: true });
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.slice(0, MOST_FAULTS_NAMED).map((issue) => describeFault(issue, json));
  throw new UserError(`The settings file cannot be used. ${faults.join(' ')}`);
}

/** A field that is null counts as absent. Only in an instrument's `analytes` does null mean something. */
function withoutNulls(value: unknown, name?: string): unknown {
  if (Array.isArray(value)) return value.map((item) => withoutNulls(item));
  if (typeof value !== 'object' || value === null) return value;
  const fields = Object.entries(value).filter(([, field]) => field !== null);
  return Object.fromEntries(
    fields.map(([key, field]) => [
      key,
      key === 'analytes' && name !== 'ranges' ? field : withoutNulls(field, key),
    ]),
  );
}

/** Adds what is known of the instrument that the fault is in. */
function describeFault(issue: z.core.$ZodIssue, json: unknown): string {
  const [section, index, field] = issue.path;
  if (section !== 'instruments' || typeof index !== 'number') return describeIssue(issue);
  const instrument = z.object({ instruments: z.array(z.unknown()) }).parse(json).instruments[index];
  const { shape } = instrumentFieldsSchema;
  const named = z.object({ name: shape.name }).safeParse(instrument).data;
  const categorised = z.object({ category: shape.category }).safeParse(instrument).data;

  const message =
    field === 'reportUnit' && issue.code !== 'custom' && categorised
      ? `is not a report unit: ${categoriesOf(categorised).map(describeReportUnits).join('; ')}`
      : issue.message;
  return `${named ? `In "${named.name}", ` : ''}${describeIssue({ ...issue, message })}`;
}

/** A folder that is not a full path is taken from where the file is. */
export function readSettingsFile(path: string): SettingsFile {
  let bytes: Buffer;
  try {
    bytes = readFileSync(path);
  } catch (error) {
    const cause = codeOf(error) === 'ENOENT' ? 'there is no such file' : messageOf(error);
    throw new UserError(`The settings file ${path} cannot be read: ${cause}.`);
  }
  const settings = parseSettings(decode(bytes));
  const inFull = (folder: string) =>
    folder === '' || isFullPath(folder) ? folder : resolve(dirname(path), folder);
  const instruments = settings.instruments.map((instrument) => ({
    ...instrument,
    folder: inFull(instrument.folder),
    ...(instrument.prepFolder && { prepFolder: inFull(instrument.prepFolder) }),
  }));
  return { ...settings, instruments };
}

/** Notepad and PowerShell also save as UTF-16 and Windows-1252, which would garble a µ. */
function decode(bytes: Buffer): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return iconv.decode(bytes, 'utf-16le');
  const text = bytes.toString('utf8');
  return text.includes('\uFFFD') ? iconv.decode(bytes, 'windows-1252') : text;
}
