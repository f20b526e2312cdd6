import type { StoredInjection } from '../../store/injections.ts';
import { asDilutions, type Prepared } from './dilutions.ts';
import type { HoldList } from './hold-list.ts';
import type { Context } from './input.ts';
import type { NamedInjection } from './preparation/preparations.ts';

/**
 * The injections that a result is calculated from. Dilutions of one extract go together, as do the wells of
 * one plate. Between any others a person chooses; until then all are returned, to be shown side by side,
 * and `settled` is false.
 */
export function chooseInjections(prepared: Prepared[], context: Context) {
  const { choices, rejected, holds } = context;
  const candidates = prepared.map(({ injection }) => injection);
  const choice = choices.injections;
  const isCurrent =
    choice &&
    candidates.every(({ id }) => choice.among.includes(id)) &&
    choice.chosen.every((id) => idsOf(candidates).includes(id));
  const chosen = isCurrent ? choice.chosen : null;
  const used = chosen ? prepared.filter(({ injection }) => chosen.includes(injection.id)) : prepared;
  const dilutions = asDilutions(used, context);
  const settled = chosen !== null || candidates.length <= 1 || dilutions !== null || isOnePlate(candidates);

  if (!settled) doubtSeveral(candidates, holds);
  else for (const { injection } of used) doubtStanding(injection, candidates, rejected, holds);
  return { used, settled, dilutions };
}

function isOnePlate(injections: NamedInjection[]): boolean {
  const distinct = (values: unknown[]) => new Set(values).size;
  return (
    injections.every(({ data }) => data.well !== undefined) &&
    distinct(injections.map(({ data }) => data.well)) === injections.length &&
    distinct(injections.map(({ path, name }) => `${path} ${name.preparation}`)) === 1
  );
}

export function idsOf(injections: StoredInjection[]): number[] {
  return injections.map(({ id }) => id);
}

function doubtSeveral(candidates: StoredInjection[], holds: HoldList): void {
  const revision = candidates.findLast(({ id, originId }) =>
    candidates.some((other) => other.id < id && other.originId === originId),
  );
  holds.raise({
    code: revision ? 'revised' : 'several-injections',
    message: revision
      ? `${revision.path} was saved again with other values for this sample. Choose the version that counts.`
      : `This sample was injected ${candidates.length} times. Choose the injection that counts.`,
    remedies: [{ kind: 'choose-injections' }],
  });
}

function doubtStanding(
  injection: StoredInjection,
  candidates: StoredInjection[],
  rejected: StoredInjection[],
  holds: HoldList,
): void {
  const { id, originId, path, data } = injection;
  // The file lost its newest version, whichever one is in use.
  const versions = [...candidates, ...rejected].filter((other) => other.originId === originId);
  const { vanishedIn } = versions.reduce(
    (newest, other) => (other.id > newest.id ? other : newest),
    injection,
  );
  if (rejected.some((earlier) => earlier.originId === originId)) {
    holds.raise({
      code: 'revised',
      about: `${id} after rejection`,
      message: `This injection was rejected, and ${path} has since been saved with other values for it. Accept them only if that puts the fault right.`,
      remedies: [{ kind: 'accept' }],
    });
  }
  if (vanishedIn !== null) {
    holds.raise({
      code: 'revised',
      about: `${id} ${vanishedIn}`,
      message: `This injection was in ${path}, but a later export drops or renames it. Accept to keep the result, or reject it if it was wrong.`,
      remedies: [{ kind: 'accept' }],
    });
  }
  if (data.rejected) {
    holds.raise({
      code: 'rejected-injection',
      about: String(id),
      message: "This injection is marked as rejected in the instrument's software.",
      remedies: [{ kind: 'accept' }],
    });
  }
}
