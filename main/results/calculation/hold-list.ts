import type { Hold, HoldCode, Remedy } from '../../../shared/holds.ts';

export interface Doubt {
  code: HoldCode;
  /** What the hold is about, where a result can have several with one code. */
  about?: string;
  message: string;
  remedies: Remedy[];
}

/** Gathers a result's holds, each once, without those that a person has accepted. */
export class HoldList {
  readonly #holds = new Map<string, Hold>();
  readonly #accepted: ReadonlySet<string>;

  readonly #waived: Set<string>;

  constructor(acceptedKeys: Iterable<string>, waived = new Set<string>()) {
    this.#accepted = acceptedKeys instanceof Set ? acceptedKeys : new Set(acceptedKeys);
    this.#waived = waived;
  }

  /** Returns whether the doubt stands, which it does not once accepted. */
  raise({ code, about, message, remedies }: Doubt): boolean {
    const key = about === undefined ? code : `${code} ${about}`;
    const acceptable = remedies.some(({ kind }) => kind === 'accept');
    if (acceptable && this.#accepted.has(key)) {
      this.#waived.add(key);
      return false;
    }
    if (!this.#holds.has(key)) this.#holds.set(key, { code, key, message, remedies });
    return true;
  }

  /** A list for doubts that count only if what they are about turns out to be used. */
  draft(): HoldList {
    return new HoldList(this.#accepted, this.#waived);
  }

  adopt(holds: Hold[]): void {
    for (const hold of holds) if (!this.#holds.has(hold.key)) this.#holds.set(hold.key, hold);
  }

  /** The keys of the doubts that would stand but for a person. */
  get waived(): string[] {
    return [...this.#waived];
  }

  get all(): Hold[] {
    return [...this.#holds.values()];
  }
}
