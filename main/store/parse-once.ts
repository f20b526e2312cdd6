import type { z } from 'zod';

/**
 * Parses and checks JSON that is loaded over and over, once for as long as it is among the latest
 * `mostCharacters`. A value is known by its whole text, so no write or rollback can leave it stale. Callers
 * share it, so it is frozen.
 */
export function parseOnce<Value>(schema: z.ZodType<Value>, mostCharacters: number): (json: string) => Value {
  const known = new Map<string, Value>();
  let characters = 0;

  function makeRoom(): void {
    for (const oldest of known.keys()) {
      if (characters <= mostCharacters) return;
      known.delete(oldest);
      characters -= oldest.length;
    }
  }

  return (json) => {
    const earlier = known.get(json);
    if (earlier !== undefined) return earlier;
    const value = frozen(schema.parse(JSON.parse(json)));
    known.set(json, value);
    characters += json.length;
    makeRoom();
    return value;
  };
}

function frozen<Value>(value: Value): Value {
  if (typeof value !== 'object' || value === null) return value;
  for (const part of Object.values(value)) frozen(part);
  return Object.freeze(value);
}
