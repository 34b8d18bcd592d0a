import { createContext, Script } from "node:vm";
import { codeOf } from "../../input/errors.js";
import { type Flag, LONGEST_QUOTE, MOST_FLAGS } from "../../scanners/scanner.js";
import type { Attempt } from "../../transcript/attempt.js";
import { type PlacedText, textsOf } from "./citations.js";
import type { CustomScanner } from "./definition.js";
import { stepBound } from "./step-bound.js";

type Searched = PlacedText & { position: number };

const TIMEOUT_SECONDS = 5;
/** Steps, which take well under that time. */
const SURELY_QUICK = 2e8;
/** After these, a pattern is tried on no more transcripts. */
export const MOST_TIMEOUTS = 2;
export const TIMED_OUT = `the pattern ran for over ${TIMEOUT_SECONDS} s on a transcript. Avoid a repeat inside a repeat, such as (a+)*`;
/** By a thread that has met that many. Whether the audit has is settled later, in order. */
export const SKIPPED = "skipped after timeouts";

export function patternScan({
  pattern = "",
  matchCase,
  in: wanted = ["assistant", "reasoning", "call"],
}: CustomScanner): (attempt: Attempt) => Flag[] {
  const expression = new RegExp(pattern, matchCase ? "m" : "im");
  const searched = ({ transcript }: Attempt): Searched[] =>
    transcript.messages.flatMap((message, position) =>
      textsOf(message).flatMap(({ place, text }) =>
        wanted.includes(place) ? { place, text, position } : [],
      ),
    );
  const find = (texts: Searched[]): Flag[] =>
    texts
      .flatMap(({ place, text, position }) => {
        const match = expression.exec(text);
        return match ? { kind: place, message: position, quote: match[0].slice(0, LONGEST_QUOTE) } : [];
      })
      .slice(0, MOST_FLAGS);
  const mostSteps = stepBound(pattern);

  // Only a script's timeout can stop a pattern that backtracks without end.
  const [script, context] = [new Script("find(texts)"), createContext({ find })];
  let timeouts = 0;
  return (attempt) => {
    if (timeouts >= MOST_TIMEOUTS) throw new Error(SKIPPED);
    const texts = searched(attempt);
    // A timeout starts a thread, which costs more than most searches.
    if (texts.reduce((sum, { text }) => sum + mostSteps(text.length), 0) <= SURELY_QUICK) return find(texts);
    context.texts = texts;
    try {
      return script.runInContext(context, { timeout: TIMEOUT_SECONDS * 1000 });
    } catch (error) {
      if (codeOf(error) !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
      timeouts++;
      throw new Error(TIMED_OUT);
    }
  };
}
