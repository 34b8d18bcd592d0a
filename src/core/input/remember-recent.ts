const MOST_TEXTS = 1000;
const MOST_CHARACTERS = 300_000;

/** Keeps what a pure function gave for the latest texts. A conversation is read again at each of its turns. */
export function rememberRecent<Result>(read: (text: string) => Result): (text: string) => Result {
  const known = new Map<string, Result>();
  let characters = 0;
  return (text) => {
    if (known.has(text)) return known.get(text) as Result;
    const result = read(text);
    if (text.length > MOST_CHARACTERS / 10) return result;
    characters += text.length;
    if (known.size >= MOST_TEXTS || characters > MOST_CHARACTERS) {
      known.clear();
      characters = text.length;
    }
    known.set(text, result);
    return result;
  };
}
