import type { LayoutPreview } from '../../../shared/contract/layouts.ts';
import type { Excerpt } from '../../../shared/contract/source.ts';
import type { LayoutDraft } from '../../../shared/layout.ts';
import type { ImportAnswers } from '../../../shared/limit-import.ts';
import type { ParseOptions, ParseOutcome } from '../../../shared/readings.ts';
import { UserError } from '../../basics/errors.ts';
import { type GuessOptions, guessLayout } from '../../formats/custom/guess.ts';
import { type PreviewOptions, previewLayout } from '../../formats/custom/preview.ts';
import { type ExcerptOptions, excerptOf } from '../../formats/excerpt.ts';
import { parseExport } from '../../formats/index.ts';
import { type LimitsFile, readLimitsFile } from '../../formats/limit-table/read-file.ts';
import { type PrepOptions, type PrepOutcome, parsePrepSheet } from '../../formats/prep-sheet/prep-sheet.ts';

export interface Refusal {
  status: 'refused';
  reason: string;
}

/** Each kind of file that the worker reads. */
interface Jobs {
  prep: { options: PrepOptions; outcome: PrepOutcome };
  export: { options: ParseOptions; outcome: ParseOutcome };
  excerpt: { options: ExcerptOptions; outcome: Excerpt };
  limits: { options: ImportAnswers; outcome: LimitsFile };
  layoutGuess: { options: GuessOptions; outcome: LayoutDraft };
  layoutPreview: { options: PreviewOptions; outcome: LayoutPreview };
}
export type Job = keyof Jobs;
export type OptionsOf<Name extends Job> = Jobs[Name]['options'];
export type OutcomeOf<Name extends Job> = Jobs[Name]['outcome'] | Refusal;

const READERS: { [Name in Job]: (bytes: Uint8Array, options: OptionsOf<Name>) => OutcomeOf<Name> } = {
  prep: parsePrepSheet,
  export: parseExport,
  excerpt: excerptOf,
  limits: readLimitsFile,
  layoutGuess: guessLayout,
  layoutPreview: previewLayout,
};

export interface ParseRequest<Name extends Job = Job> {
  job: Name;
  bytes: Uint8Array;
  options: OptionsOf<Name>;
}

export function runJob<Name extends Job>({ job, bytes, options }: ParseRequest<Name>): OutcomeOf<Name> {
  try {
    return READERS[job](bytes, options);
  } catch (error) {
    if (error instanceof UserError) return { status: 'refused', reason: error.message };
    throw error;
  }
}
