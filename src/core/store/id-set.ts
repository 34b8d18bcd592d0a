// A small integer holds this many bits without being boxed.
const WORD = 30;

/** A set of ids. Those that differ only in a last number, as a case's epochs do, take a few bytes each. */
export class IdSet {
  private readonly words = new Map<string, number>();

  /** Says whether it is new. */
  add(id: string): boolean {
    const [word, bit] = locate(id);
    const bits = this.words.get(word) ?? 0;
    this.words.set(word, bits | bit);
    return (bits & bit) === 0;
  }

  has(id: string): boolean {
    const [word, bit] = locate(id);
    return ((this.words.get(word) ?? 0) & bit) !== 0;
  }
}

/** Leading zeros stay in the stem, so that no two ids are split alike. With no number the place is 0. */
function locate(id: string): [word: string, bit: number] {
  const [number = ""] = /[1-9]\d{0,8}$/.exec(id) ?? [];
  const place = Number(number);
  return [`${Math.floor(place / WORD)} ${id.slice(0, id.length - number.length)}`, 1 << (place % WORD)];
}
