import { decimal, sameOnWire } from '../../../shared/decimal.ts';
import {
  type CategoryResults,
  type CompoundEntry,
  type LabData,
  type ReadBackRule,
  readBackRuleSchema,
  type TestResults,
} from '../../../shared/lims/test-results.ts';
import { amountsOf, convertIn, isNumeric } from './amounts.ts';
import { asInput, unitReadBack } from './carry-over.ts';

/** A submission between the read that it was built on and the first read after it. */
export interface Exchange {
  before: LabData | null;
  body: TestResults;
  after: LabData | null;
}

/** One compound of the submission in each of the three. */
interface Trace {
  category: string;
  info: CategoryResults['info_fields'];
  before: CompoundEntry | undefined;
  sent: CompoundEntry;
  after: CompoundEntry | undefined;
}

/** The rule that the LIMS followed in returning values that were new in a submission, if they tell. */
export function ruleShownBy(exchange: Exchange): ReadBackRule | null {
  const fresh = tracesOf(exchange).filter(({ before }) => before === undefined);
  const [rule, other] = readBackRuleSchema.options.filter((candidate) =>
    fresh.some((trace) => cameBackAs(trace, candidate) && !cameBackAs(trace, otherRule(candidate))),
  );
  return rule && !other ? rule : null;
}

/**
 * Finds values that were carried over under the wrong rule, and so moved by exactly the factor between the
 * two. Returns the later read with those put back as they were, or null if nothing moved.
 */
export function undoMisreading(exchange: Exchange, assumed: ReadBackRule): LabData | null {
  const moved = tracesOf(exchange).filter(
    (trace) =>
      trace.before?.value === trace.sent.value &&
      cameBackAs(trace, otherRule(assumed)) &&
      !cameBackAs(trace, assumed),
  );
  if (moved.length === 0 || !exchange.after) return null;

  const categories = Object.entries(exchange.after.categories).map(([name, category]) => {
    const compounds = category.compounds?.map((compound) => {
      const trace = moved.find(({ category, sent }) => category === name && sent.name === compound.name);
      return { ...compound, ...Object.fromEntries(amountsOf(trace?.before ?? {})) };
    });
    return [name, { ...category, compounds }];
  });
  return { categories: Object.fromEntries(categories) };
}

export function otherRule(rule: ReadBackRule): ReadBackRule {
  return rule === 'report' ? 'fixed' : 'report';
}

/** Only of the categories whose unit depends on the rule, since no other can show it or be moved by it. */
function tracesOf({ before, body, after }: Exchange): Trace[] {
  return Object.entries(body.categories).flatMap(([category, { info_fields, compounds }]) => {
    if (unitReadBack(category, info_fields, 'report') === unitReadBack(category, info_fields, 'fixed'))
      return [];
    const [earlier, later] = [before, after].map(
      (read) => asInput(read?.categories[category] ?? {}).compounds,
    );
    return compounds.map((sent) => ({
      category,
      info: info_fields,
      before: earlier?.find(({ name }) => name === sent.name),
      sent,
      after: later?.find(({ name }) => name === sent.name),
    }));
  });
}

/** A zero is the same in every unit, so it takes some other amount to tell. */
function cameBackAs({ category, info, sent, after }: Trace, rule: ReadBackRule): boolean {
  const unit = unitReadBack(category, info, rule);
  const [field, amount] = amountsOf(sent).find(([, candidate]) => !decimal(candidate).isZero()) ?? [];
  if (field === undefined || amount === undefined) return false;
  const expected = convertIn(amount, info.input_units, unit, info);
  const returned = after?.[field];
  return expected !== null && isNumeric(returned) && sameOnWire(returned, expected);
}
