import { type Content, firstText, type Row, type Table } from './cells.ts';
import { isWord } from './characters.ts';
import { headingKeyOf, labelKey } from './columns.ts';

/** What a table says, each thing once. A large export repeats a few hundred words, and the rest is figures. */
export interface Vocabulary {
  words: string[];
  /** The keys that its words would have as headings. */
  headingKeys: Set<string>;
  /** The words that stand first in a row, and their keys as labels. */
  openings: string[];
  openingKeys: Set<string>;
}

const vocabularies = new WeakMap<Table, Vocabulary>();

export function vocabularyOf(table: Table): Vocabulary {
  const vocabulary = vocabularies.get(table) ?? gather(table);
  vocabularies.set(table, vocabulary);
  return vocabulary;
}

function gather({ sheets }: Table): Vocabulary {
  const words = new Set<Content>();
  const openings = new Set<string>();
  let above: Row['cells'] = [];
  function add(row: Row): void {
    const { cells } = row;
    for (let column = 0; column < cells.length; column += 1) {
      const content = cells[column];
      if (content && content !== above[column] && isWord(content.text)) words.add(content);
    }
    openings.add(firstText(row));
    above = cells;
  }
  for (const { rows } of sheets) rows.forEach(add);

  const openingWords = [...openings].filter(isWord);
  return {
    words: [...words].map(({ text }) => text),
    headingKeys: new Set([...words].map(headingKeyOf)),
    openings: openingWords,
    openingKeys: new Set(openingWords.map(labelKey)),
  };
}
