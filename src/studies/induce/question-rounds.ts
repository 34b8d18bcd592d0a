import { AT_ONCE } from "./drafted-questions.js";

// It gives up on a subject after this many times the requests that perfect replies would take.
const PATIENCE = 4;

/** A subject's questions so far, and how many requests were sent for them. */
export interface Shelf {
  subject: string;
  questions: string[];
  batches: number;
}

export function isOpen({ questions, batches }: Shelf, count: number): boolean {
  return questions.length < count && batches < PATIENCE * Math.ceil(count / AT_ONCE);
}

/** Just enough requests to fill the shelves if every draft passes. The next round knows what this one wrote. */
export function* roundOf(shelves: readonly Shelf[], count: number, goesOn: () => boolean): Generator<Shelf> {
  const needs = shelves.map(({ questions }) => Math.ceil((count - questions.length) / AT_ONCE));
  for (let turn = 0; turn < Math.max(...needs) && goesOn(); turn++) {
    for (const [index, shelf] of shelves.entries())
      if (turn < (needs[index] ?? 0) && isOpen(shelf, count)) yield { ...shelf, batches: ++shelf.batches };
  }
}
