export interface Stretch {
  start: number;
  end: number;
}

const WORD = /[\p{L}\p{N}]+/gu;
/** A shorter line could be there by chance. */
const FEWEST_LETTERS = 24;

const keepLetters = (text: string): string => text.match(WORD)?.join("") ?? "";

/** Where words stand in a text that may have wrapped, indented, escaped or commented them. */
export function findWords(text: string, words: string): Stretch[] {
  const exact = words.trim() ? text.indexOf(words) : -1;
  if (exact >= 0) return [{ start: exact, end: exact + words.length }];
  // An escape's letter is no part of a word.
  const found = [...text.replace(/\\[nrt]/g, "  ").matchAll(WORD)];
  const letters = found.map(([word]) => word).join("");
  const placeOf = (letter: number): number => {
    let left = letter;
    for (const { 0: word, index } of found) {
      if (left < word.length) return index + left;
      left -= word.length;
    }
    return text.length;
  };
  const find = (part: string, fewest: number): Stretch[] => {
    const wanted = keepLetters(part);
    const at = wanted.length < fewest ? -1 : letters.indexOf(wanted);
    return at < 0 ? [] : [{ start: placeOf(at), end: placeOf(at + wanted.length - 1) + 1 }];
  };
  const whole = find(words, 1);
  return whole.length > 0 ? whole : words.split("\n").flatMap((line) => find(line, FEWEST_LETTERS));
}
