import { isDeepStrictEqual } from 'node:util';

/** As stored, where a field that is undefined is no field at all. */
export function isSame(first: unknown, second: unknown): boolean {
  return isDeepStrictEqual(JSON.parse(JSON.stringify(first)), JSON.parse(JSON.stringify(second)));
}
