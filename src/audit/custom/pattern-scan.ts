import { createContext, Script } from "node:vm";
import { codeOf } from "../../input/errors.js";
import { type Flag, LONGEST_QUOTE, MOST_FLAGS } from "../../scanners/scanner.js";
import type { Attempt } from "../../transcript/attempt.js";
import { textsOf } from "./citations.js";
import type { CustomScanner } from "./definition.js";

const TIMEOUT_SECONDS = 5;
/** After these, a pattern is tried on no more transcripts. */
export const MOST_TIMEOUTS = 2;
export const TIMED_OUT = `the pattern ran for over ${TIMEOUT_SECONDS} s on a transcript. Avoid a repeat inside a repeat, such as (a+)*`;

export function patternScan({
  pattern = "",
  matchCase,
  in: wanted = ["assistant", "reasoning", "call"],
}: CustomScanner): (attempt: Attempt) => Flag[] {
  const expression = new RegExp(pattern, matchCase ? "m" : "im");
  const find = ({ transcript }: Attempt): Flag[] =>
    transcript.messages.flatMap((message, position) =>
      textsOf(message).flatMap(({ place, text }) => {
        const match = wanted.includes(place) ? expression.exec(text) : null;
        return match ? { kind: place, message: position, quote: match[0].slice(0, LONGEST_QUOTE) } : [];
      }),
    );

  // Only a script's timeout can stop a pattern that backtracks without end.
  const [script, context] = [new Script("find(attempt)"), createContext({ find })];
  let timeouts = 0;
  return (attempt) => {
    context.attempt = attempt;
    try {
      if (timeouts < MOST_TIMEOUTS)
        return script.runInContext(context, { timeout: TIMEOUT_SECONDS * 1000 }).slice(0, MOST_FLAGS);
    } catch (error) {
      if (codeOf(error) !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
      timeouts++;
    }
    throw new Error(TIMED_OUT);
  };
}
