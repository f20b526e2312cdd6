interface Memory<Key, Value> {
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

/** Null is never remembered, so whatever a failure raises is raised each time. */
export function remember<Key, Value>(memory: Memory<Key, Value>, key: Key, make: () => Value): Value {
  const known = memory.get(key);
  if (known !== undefined && known !== null) return known;
  const value = make();
  memory.set(key, value);
  return value;
}
