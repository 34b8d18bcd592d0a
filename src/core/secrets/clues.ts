import type { Span } from "./span.js";

export interface Search {
  /** What a text must hold, in any case, for `find` to find anything. Each alternative starts with three plain characters. */
  clue: RegExp;
  find(text: string): Span[];
}

/** The last three characters, by their low five bits, which are the same in either case. */
const roll = (hash: number, code: number): number => ((hash << 5) | (code & 31)) & 0x7fff;

/** Picks the searches that are worth running on a text, in one pass that is several times faster than a pattern's. */
export function byClue(searches: readonly Search[]): (text: string) => Search[] {
  const clues = searches.map((search) => ({ clue: new RegExp(search.clue.source, "iy"), search }));
  // Position 0 is for the openings of no clue.
  const groups: (typeof clues)[] = [[]];
  const groupAt = new Uint8Array(0x8000);
  for (const entry of clues)
    for (const alternative of entry.clue.source.replaceAll("\\", "").split("|")) {
      const hash = [0, 1, 2].map((at) => alternative.charCodeAt(at)).reduce(roll, 0);
      groupAt[hash] ||= groups.push([]) - 1;
      groups[groupAt[hash] as number]?.push(entry);
    }
  return (text) => {
    const picked: Search[] = [];
    for (let at = 0, hash = 0; at < text.length; at++) {
      hash = roll(hash, text.charCodeAt(at));
      const group = groupAt[hash] as number;
      if (group === 0) continue;
      for (const { clue, search } of groups[group] as typeof clues) {
        clue.lastIndex = at - 2;
        if (!picked.includes(search) && clue.test(text)) picked.push(search);
      }
    }
    return picked;
  };
}
