let listFormat: Intl.ListFormat | undefined;

/** "a, b and c". The formatter is slow to make, so a command that needs none makes none. */
export function listed(words: string[]): string {
  listFormat ??= new Intl.ListFormat('en-GB');
  return listFormat.format(words);
}
