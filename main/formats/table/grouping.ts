import { groupBy } from '../../basics/group-by.ts';
import type { Cell } from './cells.ts';
import { labelKey } from './columns.ts';
import { dateText } from './dates.ts';
import {
  analyteOf,
  type DraftInjection,
  type DraftReading,
  FACTOR_FIELDS,
  NAME_FIELDS,
  repeatsAnalyte,
} from './draft.ts';
import { joinSameTimes } from './same-time.ts';

const WORD_FIELDS = ['type', 'rejected', 'well'] as const;
const TIME_FIELDS = ['date', 'time'] as const;
const IDENTIFYING_FIELDS = [...NAME_FIELDS, ...WORD_FIELDS, ...TIME_FIELDS, ...FACTOR_FIELDS];

/** Gathers single readings into injections: by names, time and factors, and apart where an analyte repeats. */
export function groupRows(rows: DraftInjection[]): DraftInjection[] {
  const namesakes = groupsOf(byIdentity(rows), ([first]) => timelessIdentityOf(first?.fields ?? {}));
  const injections = namesakes.flatMap(joinSameTimes).flatMap(separateRepeats).flatMap(joined);
  return inOrderOf(rows, injections);
}

function byIdentity(rows: DraftInjection[]): DraftInjection[][] {
  const groups = new Map<string, DraftInjection[]>();
  let above: DraftInjection['fields'] | undefined;
  let group: DraftInjection[] = [];
  for (const draft of rows) {
    const { fields } = draft;
    // Most rows only repeat the cells of the row above, and so have its identity.
    if (!above || (fields !== above && !saySame(fields, above))) {
      const identity = identityOf(fields);
      group = groups.get(identity) ?? [];
      groups.set(identity, group);
    }
    group.push(draft);
    above = fields;
  }
  return [...groups.values()];
}

function joined(group: DraftInjection[]): DraftInjection[] {
  const readings: DraftReading[] = [];
  for (const draft of group) {
    for (const reading of draft.readings) readings.push(reading);
  }
  return group[0] ? [{ ...group[0], readings }] : [];
}

function inOrderOf(rows: DraftInjection[], injections: DraftInjection[]): DraftInjection[] {
  const position = new Map(injections.map(({ row }) => [row, 0]));
  rows.forEach(({ row }, index) => {
    if (position.has(row)) position.set(row, index);
  });
  return injections.sort((a, b) => (position.get(a.row) ?? 0) - (position.get(b.row) ?? 0));
}

function saySame(first: DraftInjection['fields'], second: DraftInjection['fields']): boolean {
  return IDENTIFYING_FIELDS.every((field) => {
    const one = first[field];
    const other = second[field];
    if (!one || !other) return one === other;
    return (
      one.text === other.text &&
      one.number === other.number &&
      one.date === other.date &&
      one.headingUnit === other.headingUnit
    );
  });
}

function identityOf(fields: DraftInjection['fields']): string {
  return JSON.stringify(TIME_FIELDS.map((field) => dateText(fields[field]))) + timelessIdentityOf(fields);
}

function timelessIdentityOf(fields: DraftInjection['fields']): string {
  return JSON.stringify([
    NAME_FIELDS.map((field) => fields[field]?.text ?? ''),
    WORD_FIELDS.map((field) => labelKey(fields[field]?.text ?? '')),
    FACTOR_FIELDS.map((field) => factorIdentity(fields[field])),
  ]);
}

/** 20 and 20.0 are one factor. Three zeros stay, since they may be a thousand. */
function factorIdentity(cell: Cell | undefined): string {
  if (!cell) return 'no column';
  const text = cell.number ?? cell.text;
  const figure = /^[1-9]\d{0,2}[.,]\d{3}$/.test(text)
    ? text
    : text.replace(/^(\d+)(?:([.,]\d*[1-9])|[.,])0*$/, '$1$2');
  return `${figure} ${cell.headingUnit?.toLowerCase() ?? ''}`;
}

function separateRepeats(rows: DraftInjection[]): DraftInjection[][] {
  if (!repeatsAnalyte(rows)) return [rows];

  const byAnalyte = groupsOf(rows, analyteOf);
  const [first = []] = byAnalyte;
  // With every analyte there equally often, the nth of each belong together, however the rows are sorted.
  if (byAnalyte.every((repeats) => repeats.length === first.length)) {
    return first.map((_, nth) => byAnalyte.flatMap((repeats) => repeats[nth] ?? []));
  }

  let injection = 0;
  const seen = new Set<string>();
  return groupsOf(rows, (draft) => {
    if (seen.has(analyteOf(draft))) {
      injection += 1;
      seen.clear();
    }
    seen.add(analyteOf(draft));
    return String(injection);
  });
}

function groupsOf<Item>(items: Item[], keyOf: (item: Item) => string): Item[][] {
  return [...groupBy(items, keyOf).values()];
}
