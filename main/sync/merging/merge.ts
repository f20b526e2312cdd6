import type { Compound } from '../../../shared/lims/compounds.ts';
import type { CategoryResults } from '../../../shared/lims/test-results.ts';
import {
  type Delivery,
  isLive,
  isRetraction,
  mayBeInLims,
  RETRACTION_GUARD_MS,
} from '../../store/deliveries.ts';
import type { Base } from './carry-over.ts';
import type { Claim } from './claim.ts';
import type { JudgedDelivery } from './judgement.ts';
import { type Overlay, overlay } from './overlay.ts';

const RULE_UNKNOWN: Overlay = {
  kind: 'blocked',
  awaitsRule: true,
  reason:
    'This sample has results whose unit depends on how the LIMS reads values back, and a wrong guess would ' +
    'change them a thousandfold. Choose the read-back rule under Settings, Connection.',
};

/** A detail that is missing this often is one that the LIMS does not return, or that a person wants gone. */
const MOST_LOSSES_OF_DETAILS = 4;

export interface Merge {
  /** The whole of the next submission. */
  categories: Record<string, CategoryResults>;
  outcomes: { delivery: Delivery; overlay: Overlay }[];
}

export interface MergeInput {
  base: Base;
  /** Every delivery of the sample, oldest first. */
  deliveries: JudgedDelivery[];
  compounds: readonly Compound[];
  /** Tries one delivery alone, to find which of several the LIMS refuses. */
  only?: number;
  /** The deliveries in a submission that the LIMS has just accepted. Only their values remain to be seen. */
  accepted?: number[];
  now: number;
}

/** Lays the live version of each of this bridge's results over what the LIMS holds. */
export function merge(input: MergeInput): Merge {
  const { base, deliveries, only } = input;
  const categories = new Map(base.categories);

  function lay(delivery: JudgedDelivery): Overlay {
    const { category } = delivery;
    if (base.unsure.includes(category)) return RULE_UNKNOWN;
    const laid = overlay(categories.get(category), claimOf(delivery, input));
    if (laid.kind !== 'changed') return laid;
    if (base.unsure.length > 0) return RULE_UNKNOWN;
    if (laid.category) categories.set(category, laid.category);
    else categories.delete(category);
    return laid;
  }

  const live = deliveries.filter(
    (delivery) => isLive(delivery) && (only === undefined || delivery.id === only),
  );
  // Retractions go first, so that one result can take over a compound that another gives up.
  const inTurn = [...live.filter(isRetraction), ...live.filter((delivery) => !isRetraction(delivery))];
  const outcomes = inTurn.map((delivery) => ({ delivery, overlay: lay(delivery) }));
  return { categories: Object.fromEntries(categories), outcomes };
}

function claimOf(delivery: JudgedDelivery, { deliveries, compounds, accepted = [], now }: MergeInput): Claim {
  const { id, resultId, category, payload, mayOverwrite, state, deliveredAt, table, losses } = delivery;
  const others = deliveries.filter((other) => other.id !== id && other.category === category);
  const earlier = others.filter((other) => other.resultId === resultId && mayBeInLims(other));
  const known = new Map(compounds.filter((one) => one.category === category).map((one) => [one.name, one]));
  const sentStage = mayBeInLims(delivery) ? 'sent' : 'unsent';
  return {
    wanted: payload,
    table,
    earlierTable: earlier.findLast((other) => other.table)?.table,
    earlier: earlier.map((other) => other.payload),
    insists: losses < MOST_LOSSES_OF_DETAILS,
    retracts: state !== 'delivered' || now - Date.parse(deliveredAt ?? '') < RETRACTION_GUARD_MS,
    neighbours: others.filter(isLive).map((other) => other.payload),
    mayOverwrite,
    stage: state === 'delivered' || accepted.includes(id) ? 'delivered' : sentStage,
    mainKey: (name) => known.get(name)?.synonymFor ?? name,
    displayName: (name) => known.get(name)?.displayName ?? name,
  };
}
