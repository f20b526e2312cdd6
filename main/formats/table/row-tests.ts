import { firstText, type Row, type Table } from './cells.ts';
import { isWord } from './characters.ts';
import { headingKeyOf, labelKey } from './columns.ts';
import { type Vocabulary, vocabularyOf } from './vocabulary.ts';

/** Every reader is asked about every file, so its tests can also tell from a table's words that no row will pass. */
export interface RowTest {
  (row: Row | undefined): boolean;
  isPossibleIn(vocabulary: Vocabulary): boolean;
}

type InPlace = (row: Row, index: number, rows: Row[]) => boolean;

/** Whether a row passes the test, and the further one, which can look at the rows around it. */
export function hasRow(table: Table, test: RowTest, further: InPlace = () => true): boolean {
  if (!test.isPossibleIn(vocabularyOf(table))) return false;
  return table.sheets.some(({ rows }) => rows.some((row, index) => test(row) && further(row, index, rows)));
}

/** A row that has a heading from every one of the lists. */
export function rowWith(...lists: string[][]): RowTest {
  const wanted = lists.map((labels) => labels.map(labelKey));
  return rowTest(
    (row) => wanted.every((keys) => hasHeading(row, keys)),
    ({ headingKeys }) => wanted.every((keys) => keys.some((key) => headingKeys.has(key))),
  );
}

function hasHeading({ cells }: Row, keys: string[]): boolean {
  for (const cell of cells) {
    const key = cell ? headingKeyOf(cell) : '';
    if (key !== '' && keys.includes(key)) return true;
  }
  return false;
}

/** A row with a cell that matches, other than a bare figure. */
export function rowWithText(pattern: Pick<RegExp, 'test'>): RowTest {
  return rowTest(
    ({ cells }) => cells.some((cell) => cell && isWord(cell.text) && pattern.test(cell.text)),
    ({ words }) => words.some((word) => pattern.test(word)),
  );
}

/** A row whose first text is one of the labels. */
export function rowLabelled(...labels: string[]): RowTest {
  const keys = labels.map(labelKey);
  const isWanted = (text: string) => isWord(text) && keys.includes(labelKey(text));
  return rowTest(
    (row) => isWanted(firstText(row)),
    ({ openingKeys }) => keys.some((key) => openingKeys.has(key)),
  );
}

/** A row whose first text matches, and is no bare figure. */
export function rowOpening(pattern: RegExp): RowTest {
  const matches = (text: string) => pattern.test(text) && isWord(text);
  return rowTest(
    (row) => matches(firstText(row)),
    ({ openings }) => openings.some(matches),
  );
}

export function anyOf(...tests: RowTest[]): RowTest {
  return rowTest(
    (row) => tests.some((test) => test(row)),
    (vocabulary) => tests.some((test) => test.isPossibleIn(vocabulary)),
  );
}

export function allOf(...tests: RowTest[]): RowTest {
  return rowTest(
    (row) => tests.every((test) => test(row)),
    (vocabulary) => tests.every((test) => test.isPossibleIn(vocabulary)),
  );
}

/** Narrows a test by a condition of any kind. */
export function where(test: RowTest, condition: (row: Row) => boolean): RowTest {
  return rowTest((row) => test(row) && condition(row), test.isPossibleIn);
}

function rowTest(passes: (row: Row) => boolean, isPossibleIn: RowTest['isPossibleIn']): RowTest {
  return Object.assign((row: Row | undefined) => row !== undefined && passes(row), { isPossibleIn });
}
