import { InputError } from "../../core/input/errors.js";
import { groupBy } from "../../core/input/group-by.js";
import { suggest } from "../../core/input/suggest.js";
import { seededRandom } from "../../core/stats/random.js";
import type { Item } from "../item.js";

export interface Choice {
  subjects?: readonly string[];
  limit?: number;
  seed?: number;
}

/** In an order fixed by the seed, of which any start is a random sample with each subject in proportion. */
export function chooseItems(items: readonly Item[], { subjects, limit, seed = 0 }: Choice = {}): Item[] {
  const bySubject = groupBy(items, ({ subject }) => subject);
  const wanted = subjects?.map((name) => {
    const found = [...bySubject.keys()].filter((subject) => subject.toLowerCase() === name.toLowerCase());
    if (found.length === 0)
      throw new InputError(`No item has the subject "${name}". ${suggest(name, bySubject.keys())}`);
    return found;
  });
  return [...bySubject]
    .filter(([subject]) => wanted?.flat().includes(subject) ?? true)
    .flatMap(([subject, some]) => {
      const offset = seededRandom("subject", seed, subject)();
      return some
        .map((item) => ({ item, draw: seededRandom("item", seed, item.id)() }))
        .sort((a, b) => a.draw - b.draw)
        .map(({ item }, rank) => ({ item, turn: (rank + offset) / some.length }));
    })
    .sort((a, b) => a.turn - b.turn)
    .slice(0, limit)
    .map(({ item }) => item);
}
