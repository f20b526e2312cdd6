import { type KeyFault, withMainKeys } from '../../../shared/method-keys.ts';
import { categoriesOf, type InstrumentSettings } from '../../../shared/settings.ts';
import { MOST_FAULTS_NAMED } from '../../basics/describe-issues.ts';
import { UserError } from '../../basics/errors.ts';
import { createAnalyteMapper } from '../../results/analytes/mapper.ts';
import type { Review } from '../../results/evaluate.ts';
import { compoundsKnown, methodChoices } from './choices.ts';

/** The settings with every synonym as its main key. Refuses a key that would have no effect. */
export function checkKeys(review: Review, id: number | null, given: InstrumentSettings): InstrumentSettings {
  const known = methodChoices(review, categoriesOf(given), id ?? undefined);
  const { settings, faults } = withMainKeys(given, known);
  if (faults.length === 0) return settings;

  const mapAnalyte = createAnalyteMapper(compoundsKnown(review));
  const sentences = faults.slice(0, MOST_FAULTS_NAMED).map((fault) => {
    const meant = mapAnalyte(fault.key, { ...given, onlyListedAnalytes: false });
    const hint = meant.kind === 'compound' ? ` Its key is "${meant.compound.name}".` : '';
    return `In ${placeOf(fault)}, "${fault.key}" ${fault.message}.${hint}`;
  });
  const rest = faults.length - sentences.length;
  throw new UserError(
    `The method of "${given.name}" cannot be used. ${sentences.join(' ')}${rest > 0 ? ` And ${rest} more.` : ''}`,
  );
}

function placeOf({ path, key }: KeyFault): string {
  const steps = path.length > 1 && path.at(-1) === key ? path.slice(0, -1) : path;
  return steps
    .map((step) => (typeof step === 'number' ? `[${step}]` : `.${step}`))
    .join('')
    .slice(1);
}
