// A small integer holds this many bits without being boxed.
const WORD = 30;

/** A set of ids. Those that differ only in a last number, as a case's epochs do, take about two bytes each. */
export class IdSet {
  private readonly stems = new Map<string, Map<number, number>>();

  /** Says whether it is new. */
  add(id: string): boolean {
    const [stem, place] = split(id);
    const words = this.stems.get(stem) ?? new Map<number, number>();
    if (words.size === 0) this.stems.set(stem, words);
    const [word, bit] = [Math.floor(place / WORD), 1 << (place % WORD)];
    const bits = words.get(word) ?? 0;
    words.set(word, bits | bit);
    return (bits & bit) === 0;
  }

  has(id: string): boolean {
    const [stem, place] = split(id);
    return ((this.stems.get(stem)?.get(Math.floor(place / WORD)) ?? 0) & (1 << (place % WORD))) !== 0;
  }
}

/** Leading zeros stay in the stem, so that no two ids are split alike. With no number the place is 0. */
function split(id: string): [stem: string, place: number] {
  const [number = ""] = /[1-9]\d{0,8}$/.exec(id) ?? [];
  return [id.slice(0, id.length - number.length), Number(number)];
}
