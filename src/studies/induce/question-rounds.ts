import { AT_ONCE } from "./drafted-questions.js";

// It gives up on a subject after this many times the requests that perfect replies would take.
const PATIENCE = 4;

/** A subject's questions so far, and how many requests were sent for them. */
export interface SubjectPool {
  subject: string;
  questions: string[];
  batches: number;
}

export function isOpen({ questions, batches }: SubjectPool, count: number): boolean {
  return questions.length < count && batches < PATIENCE * Math.ceil(count / AT_ONCE);
}

/** Just enough requests to fill the pools if every draft passes. The next round knows what this one wrote. */
export function* planRound(
  pools: readonly SubjectPool[],
  count: number,
  goesOn: () => boolean,
): Generator<SubjectPool> {
  const needs = pools.map(({ questions }) => Math.ceil((count - questions.length) / AT_ONCE));
  for (let turn = 0; turn < Math.max(...needs) && goesOn(); turn++) {
    for (const [index, pool] of pools.entries())
      if (turn < (needs[index] ?? 0) && isOpen(pool, count)) yield { ...pool, batches: ++pool.batches };
  }
}
