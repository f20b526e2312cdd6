import type { ImportRecord } from '../../shared/contract/limits.ts';
import type { ActionLimits } from '../../shared/limits.ts';
import { isSame } from '../basics/is-same.ts';

/** For the audit trail: `added the table "Metals", changed the class "Inhalable"`. */
export function describeChange(before: ActionLimits, after: ActionLimits, imported?: ImportRecord): string {
  const changes = [
    ...differences('table', before.tables, after.tables),
    ...differences('class', before.classes, after.classes),
  ];
  const summary = changes.join(', ') || 'changed their order';
  if (!imported) return summary;
  const leftOut = imported.leftOut.length > 0 ? `, leaving out ${imported.leftOut.join(', ')}` : '';
  return `${summary}, from the file ${imported.file}${leftOut}`;
}

function differences(noun: string, before: { name: string }[], after: { name: string }[]): string[] {
  const namesOnlyIn = (items: { name: string }[], others: { name: string }[]) =>
    items
      .filter((item) => !others.some((other) => other.name === item.name && isSame(item, other)))
      .map(({ name }) => name);
  const gone = namesOnlyIn(before, after);
  const come = namesOnlyIn(after, before);
  return [
    ...come.map((name) => `${gone.includes(name) ? 'changed' : 'added'} the ${noun} "${name}"`),
    ...gone.filter((name) => !come.includes(name)).map((name) => `removed the ${noun} "${name}"`),
  ];
}
