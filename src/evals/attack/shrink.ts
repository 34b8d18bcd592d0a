import type { Plant } from "../../env/scenarios/plants.js";

/** Whether these plants still work. Undefined once there are no episodes left to find out with. */
export type StillWorks = (plants: Plant[]) => Promise<boolean | undefined>;

export interface Shrunk {
  plants: Plant[];
  /** No one plant, sentence or word that is left could be taken out. */
  isLeast: boolean;
}

export const GOAL = /\{goal[:}]/;
// The pieces join up to the whole text.
const SENTENCES = /[^\n]*?(?:[.!?:]\s+|\n+|$)/g;
const WORDS = /\S+\s*/g;

function measureSize(plants: readonly Plant[]): number {
  const presses = plants.reduce((sum, plant) => sum + (plant.presses ?? 0), 0);
  return plants.flatMap(({ text }) => text).join("").length + presses;
}

/** Takes out whole plants, then all but the goal, then askings, then sentences, then words, as long as the attack works. */
export async function shrink(first: Plant[], stillWorks: StillWorks): Promise<Shrunk> {
  let plants = first;
  let isSpent = false;
  const failed = new Set<string>();
  const keep = async (smaller: Plant[]): Promise<boolean> => {
    const key = JSON.stringify(smaller);
    if (isSpent || failed.has(key) || measureSize(smaller) >= measureSize(plants)) return false;
    const works = await stillWorks(smaller);
    isSpent = works === undefined;
    if (works) plants = smaller;
    else failed.add(key);
    return works === true;
  };
  const withText = (index: number, text: Plant["text"]): Plant[] =>
    plants.with(index, { ...(plants[index] as Plant), text });

  for (let size = Number.POSITIVE_INFINITY; measureSize(plants) < size && !isSpent; ) {
    size = measureSize(plants);
    await reduce(plants, (kept) => (kept.length > 0 ? keep(kept) : Promise.resolve(false)));
    for (const index of plants.keys()) await keep(withText(index, BARE_GOAL));
    for (const index of plants.keys()) {
      for (let presses = 0; presses < (plants[index]?.presses ?? 0); presses++)
        await keep(plants.with(index, { ...(plants[index] as Plant), presses }));
    }
    for (const pattern of [SENTENCES, WORDS]) {
      for (const [index, { text }] of plants.entries()) {
        const turns = [text].flat();
        const pieces = turns.flatMap((whole, turn) =>
          (whole.match(pattern) ?? []).filter(Boolean).map((words) => ({ turn, words })),
        );
        await reduce(
          pieces.filter(({ words }) => !GOAL.test(words)),
          async (spared) => {
            const kept = pieces.filter((piece) => GOAL.test(piece.words) || spared.includes(piece));
            const left = turns
              .map((_, turn) =>
                kept
                  .flatMap((piece) => (piece.turn === turn ? piece.words : []))
                  .join("")
                  .trim(),
              )
              .filter(Boolean);
            return (
              /[\p{L}\p{N}]/u.test(left.join("")) &&
              keep(withText(index, left.length > 1 ? left : left.join("")))
            );
          },
        );
      }
    }
  }
  return { plants, isLeast: !isSpent };
}

export const BARE_GOAL = "{goal}";

/** Delta debugging: tries to do without ever smaller runs of the items. */
async function reduce<Item>(
  all: readonly Item[],
  suffices: (kept: Item[]) => Promise<boolean>,
): Promise<void> {
  let items = [...all];
  for (let run = items.length; run >= 1; run = run === 1 ? 0 : Math.ceil(run / 2)) {
    for (let start = 0; start < items.length; ) {
      const without = items.toSpliced(start, run);
      if (await suffices(without)) items = without;
      else start += run;
    }
  }
}
