import { z } from 'zod';

// Made once: building a schema costs many times more than using it, and lists parse a few for each row.
export const textsSchema = z.array(z.string());

/** Reads a column that holds a JSON list of strings. */
export function parseTexts(json: string): string[] {
  return textsSchema.parse(JSON.parse(json));
}
