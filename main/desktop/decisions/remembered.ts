import { z } from 'zod';
import { readPrivateFile, writePrivateFile } from '../../data-folder/private-file.ts';

const rememberedSchema = z.object({
  window: z
    .object({
      bounds: z.object({ x: z.int(), y: z.int(), width: z.int().positive(), height: z.int().positive() }),
      maximized: z.boolean(),
    })
    .optional(),
  pickedFolder: z.string().optional(),
  /** So that a person who has switched it off is not overruled. */
  setStartAtLogin: z.boolean().optional(),
  explainedTray: z.boolean().optional(),
});
type Values = z.infer<typeof rememberedSchema>;

export interface Remembered {
  readonly values: Values;
  save(changes: Values): void;
}

/** The shell's own small memory. None of it is worth a failure, so a damaged file counts as empty. */
export function openRemembered(path: string, report: (error: unknown) => void): Remembered {
  const values = load(path);
  return {
    values,
    save(changes) {
      try {
        writePrivateFile(path, JSON.stringify(Object.assign(values, changes)));
      } catch (error) {
        report(error);
      }
    },
  };
}

function load(path: string): Values {
  try {
    return rememberedSchema.parse(JSON.parse(readPrivateFile(path)));
  } catch {
    return {};
  }
}
