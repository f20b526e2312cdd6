import { UserError } from '../../basics/errors.ts';
import { checkExportFolder } from '../../intake/folders.ts';
import type { Refusal } from '../../intake/parsing/parse-jobs.ts';
import { procedures } from './procedures.ts';

const FILES_OFFERED = 100;

function unlessRefused<Answer extends object>(answer: Answer | Refusal): Answer {
  if ('reason' in answer) throw new UserError(answer.reason);
  return answer;
}

export const layoutHandlers = {
  files: procedures.layouts.files.handler(async ({ context: { lab }, input: { folder } }) => {
    checkExportFolder(folder, lab.dataDir);
    const files = await lab.previews.newestIn(folder);
    return files
      .slice(0, FILES_OFFERED)
      .map(({ path, modifiedMs }) => ({ path, modifiedAt: new Date(modifiedMs).toISOString() }));
  }),

  open: procedures.layouts.open.handler(({ context: { lab }, input }) => {
    if ('folder' in input) checkExportFolder(input.folder, lab.dataDir);
    return lab.examples.open(input);
  }),

  guess: procedures.layouts.guess.handler(async ({ context: { lab }, input: { fileId, ...options } }) =>
    unlessRefused(await lab.parser.run('layoutGuess', lab.examples.bytesOf(fileId), options)),
  ),

  preview: procedures.layouts.preview.handler(async ({ context: { lab }, input: { fileId, ...options } }) =>
    unlessRefused(await lab.parser.run('layoutPreview', lab.examples.bytesOf(fileId), options)),
  ),
};
