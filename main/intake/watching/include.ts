const WILDCARDS: Record<string, string> = { '**/': '(?:.*/)?', '**': '.*', '*': '[^/]*', '?': '[^/]' };

/**
 * Tests a path against patterns such as `*.csv`, in any letter case. One without a slash is for the
 * file's name at any depth. Brackets are plain text, as in `Report (1).csv`. No patterns means every file.
 */
export function createIncludeTest(patterns: string[] = []): (path: string) => boolean {
  if (patterns.length === 0) return () => true;
  const expression = new RegExp(`^(?:${patterns.map(sourceOf).join('|')})$`, 'isu');
  return (path) => expression.test(path.normalize());
}

function sourceOf(pattern: string): string {
  const slashed = pattern.normalize().replaceAll('\\', '/');
  const fromFolder = slashed.includes('/') ? slashed.replace(/^\.?\//, '') : `**/${slashed}`;
  return fromFolder
    .replace(/\/$/, '/**')
    .replace(/\*\*\/?|[*?.+^$|()[\]{}]/g, (sign) => WILDCARDS[sign] ?? `\\${sign}`);
}
