import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from './scripts/checkout.ts';

const README = join(ROOT, 'README.md');
const PAGES = readdirSync(join(ROOT, 'docs'), { recursive: true })
  .filter((name) => name.endsWith('.md'))
  .map((name) => join(ROOT, 'docs', name));

const proseOf = (page) => readFileSync(page, 'utf8').replace(/```.*?```/gs, '');

function linksIn(page) {
  return [...proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].map(([, path, anchor]) => ({
    page: relative(ROOT, page),
    target: path ? join(dirname(page), path) : page,
    anchor,
  }));
}

/** As GitHub makes them from the headings. */
function anchorsIn(page) {
  return [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, '')
      .replaceAll(' ', '-'),
  );
}

const LINKS = [README, ...PAGES].flatMap(linksIn);

test('every link leads to a file, and to a heading that it has', () => {
  const isBroken = ({ target, anchor }) =>
    !existsSync(target) || (anchor && !anchorsIn(target).includes(anchor));
  expect(LINKS.length).toBeGreaterThan(100);
  expect(LINKS.filter(isBroken)).toEqual([]);
});

test('every page is linked to', () => {
  expect(PAGES.filter((page) => !LINKS.some(({ target }) => target === page))).toEqual([]);
});

test('every source path that the docs name is there', () => {
  const named = [README, ...PAGES]
    .filter((page) => !page.endsWith('adding-a-format.md'))
    .flatMap(
      (page) => proseOf(page).match(/(?<=`)(main|shared|renderer|scripts|test)\/[\w./-]*(?=`)/g) ?? [],
    );
  expect(named).toContain('main/engine.ts');
  expect(named.filter((path) => !existsSync(join(ROOT, path)))).toEqual([]);
});
