import type { LimitTable } from '../../../../shared/limits.ts';
import { CATEGORIES } from '../../../../shared/lims/categories.ts';
import { sharesKind } from '../../../../shared/settings.ts';
import { listed } from '../../../basics/listed.ts';
import type { Context } from '../input.ts';

/** The table for the sample's product class on the day of its test. Null, with a hold, unless there is just one. */
export function chooseTable(date: string, context: Context): LimitTable | null {
  const { limits, category, sample, choices, holds } = context;
  const inForce = limits.tables.filter(
    (table) => table.category === category && (table.from ?? date) <= date && date <= (table.until ?? date),
  );
  const chosen = inForce.filter(({ productClass }) => productClass && productClass === choices.productClass);
  const general = inForce.filter(({ productClass }) => !productClass);
  // Narrowest first, so that a sample's own type outranks its category.
  const byKind = sample.kinds.map((kind) =>
    inForce.filter(({ productClass }) =>
      limits.classes.some(
        ({ name, sampleKinds }) => name === productClass && sharesKind(sampleKinds, [kind]),
      ),
    ),
  );
  const isKindKnown = sample.kinds.length > 0 || general.length === inForce.length;
  const fitting = [chosen, ...byKind, isKindKnown ? general : []].find((tables) => tables.length > 0) ?? [];
  const [only] = fitting;
  if (only && fitting.length === 1) return only;

  const test = CATEGORIES[category].label;
  const kind = sample.kinds[0] ? `"${sample.kinds[0]}"` : 'a sample of no type';
  const classes = inForce.flatMap(({ productClass }) => productClass ?? []);
  let problem = `No table of limits for ${test} covers ${kind}.`;
  if (inForce.length === 0) problem = `No table of limits for ${test} is in force on ${date}.`;
  if (only) problem = `${listed(fitting.map(({ name }) => `"${name}"`))} each cover ${kind}.`;
  holds.raise({
    code: 'no-limits',
    about: problem,
    message: `${problem} ${classes.length > 0 ? 'Choose its product class' : 'Add one in Settings'}, or accept to send it neither passed nor failed.`,
    remedies:
      classes.length > 0 ? [{ kind: 'choose-class', classes }, { kind: 'accept' }] : [{ kind: 'accept' }],
  });
  return null;
}
