import { z } from 'zod';
import { dataPaths } from '../data-folder/folder.ts';
import { readPrivateFile, writePrivateFile } from '../data-folder/private-file.ts';

const engineNoteSchema = z.object({
  startedBy: z.enum(['desktop', 'command', 'service']),
  port: z.int().min(1).max(65_535),
});

/** Who last ran an engine on a data folder, and its UI's port. It outlasts the engine, so it proves nothing. */
export type EngineNote = z.infer<typeof engineNoteSchema>;

export function writeEngineNote(dataDir: string, note: EngineNote): void {
  const path = dataPaths(dataDir).engineNote;
  const text = JSON.stringify(note);
  if (readPrivateFile(path) !== text) writePrivateFile(path, text);
}

/** Null if there is none, or it is damaged. */
export function readEngineNote(dataDir: string): EngineNote | null {
  const text = readPrivateFile(dataPaths(dataDir).engineNote);
  try {
    return engineNoteSchema.parse(JSON.parse(text));
  } catch {
    return null;
  }
}
