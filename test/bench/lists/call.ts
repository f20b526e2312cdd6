import type { Facts } from './facts.ts';

/** One lab's engine and server, with what its data holds. */
export interface Target {
  ui;
  asLab(path: string, params?: object);
  asClient(path: string, params?: object);
  facts: Facts;
  /** The number of samples in the smaller lab, so that a deep page is one that both have. */
  fewest: number;
}

/** `sample` is another one from the past at each turn. */
export interface Call {
  name: string;
  ask(target: Target, sample): Promise<unknown>;
  isRight(answer, sample, facts: Facts): boolean;
}

export function call(name: string, ask: Call['ask'], isRight: Call['isRight']): Call {
  return { name, ask, isRight };
}
