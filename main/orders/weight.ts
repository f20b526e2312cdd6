import { decimal, toPlain } from '../../shared/decimal.ts';
import type { WeightChange } from '../../shared/order-forms.ts';
import { UserError } from '../basics/errors.ts';
import type { Lab } from '../lab.ts';
import { writeOnce } from './write-once.ts';

/** The LIMS adds the change to whatever it has, so it is sent only while that is what the person saw. */
export async function adjustWeight(lab: Lab, sampleId: string, change: WeightChange, analyst: string) {
  const { link } = lab.connection;
  const { amount, unit, reason, notes } = change;
  const from = decimal(change.from ?? 0);
  const to = from.plus(amount);
  if (to.lt(0)) throw new UserError(`Only ${toPlain(from)} ${unit} is on hand.`);

  const sample = await link.client.sample(sampleId);
  const onHand = sample.weight_on_hand ?? 0;
  const unitOnHand = sample.weight_on_hand_unit ?? unit;
  // A LIMS that adds in binary fractions is off in the last places.
  const isReached = (weight: number) => to.minus(weight).abs().lt('1e-9');
  return writeOnce(lab, link, {
    identity: ['weight', sample.id, change.from, amount, unit],
    find: async () =>
      isReached((await link.client.sample(sample.id)).weight_on_hand ?? 0) ? [sample.id] : [],
    async send() {
      if (!from.eq(onHand) || (onHand !== 0 && unitOnHand !== unit)) {
        throw new UserError(
          `The weight on hand is ${toPlain(onHand)} ${unitOnHand} now, so nothing was changed. Close this and look again.`,
        );
      }
      await link.client.adjustWeightOnHand(sample.id, { amount, unit, reason, notes: notes || undefined });
      return sample.id;
    },
    entry: () => ({
      actor: analyst,
      subject: `sample:${sample.id}`,
      summary: `Changed the weight on hand (${reason})${notes && `: ${notes}`}`,
      before: { weight: `${toPlain(from)} ${unit}` },
      after: { weight: `${toPlain(to)} ${unit}` },
    }),
  });
}
