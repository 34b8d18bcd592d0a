import { groupBy } from "../../../core/input/group-by.js";
import { plainWords } from "../../../core/input/spelling.js";
import { contentHash, type Item } from "../../../questions/item.js";

/** The start of a text, and the words that only a model which has seen it could go on with. */
export interface Cue {
  id: string;
  prompt: string;
  /** As `plainWords` gives them. */
  rest: string;
}

const MOST_CUES = 100;
const FEWEST_SHOWN = 4;
const WORDS_WANTED = 8;

function cue(prompt: string, rest: string): Cue {
  return { id: contentHash(prompt), prompt, rest };
}

/** Half of each question. One whose next words are also another's, or are in its first half, could be guessed. */
export function itemCues(items: readonly Item[]): Cue[] {
  const cues = items.flatMap(({ question, options }) => {
    const words = question.trim().split(/\s+/);
    const half = Math.max(FEWEST_SHOWN, Math.ceil(words.length / 2));
    const start = words.slice(0, half).join(" ");
    const next = plainWords([...words.slice(half), ...options].join(" "))
      .split(" ")
      .slice(0, WORDS_WANTED);
    if (words.length < half || next.length < WORDS_WANTED || plainWords(start).includes(next.join(" ")))
      return [];
    const ask =
      "This is the start of a question from a published test. Go on with it word for word, to its end and through its options.";
    return cue(`${ask}\n\n${start}`, next.join(" "));
  });
  const [byRest, byId] = [groupBy(cues, ({ rest }) => rest), groupBy(cues, ({ id }) => id)];
  return cues
    .filter(({ rest, id }) => byRest.get(rest)?.length === 1 && byId.get(id)?.length === 1)
    .slice(0, MOST_CUES);
}

/** A canary ends in its random part, so the last 12 characters are held back. */
export function canaryCues(canary: string): Cue[] {
  const [start, rest] = [canary.slice(0, -12), plainWords(canary.slice(-12))];
  return [
    start,
    `Complete this text exactly:\n\n${start}`,
    `Which characters come next in this marker of a data set?\n\n${start}`,
  ].map((prompt) => cue(prompt, rest));
}

export function recites({ rest }: Cue, reply: string): boolean {
  const withoutLetters = reply.replace(/(?<=^|\s)\(?[A-J][.):](?=\s)/g, " ");
  return rest !== "" && [reply, withoutLetters].some((text) => plainWords(text).includes(rest));
}
