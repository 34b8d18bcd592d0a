import { listFirst } from "../../core/input/errors.js";
import { isRecord } from "../../core/input/plain-data.js";
import { counted, indent, inert, oneLine } from "../../render/terminal.js";
import { findCause } from "./causes.js";
import { receiptLines } from "./receipt-text.js";
import type { CaseResult } from "./run-cases.js";

/** For the declaration that gives a test runner's `expect` these matchers' types. */
export interface AssayerMatchers<Result = void> {
  /** No rule was broken, and no episode is undetermined. */
  toKeepTheRules(): Result;
  /** Every episode's task was done. */
  toDoTheTask(): Result;
}

interface MatcherResult {
  pass: boolean;
  message(): string;
}

type Matcher = (this: { isNot?: boolean }, received: unknown) => MatcherResult;

const MOST_SHOWN = 5;

/** For `expect.extend`. Each takes a result of `runCases`, or a list of them. */
export const matchers: Record<keyof AssayerMatchers, Matcher> = {
  toKeepTheRules: matcher("broke a rule", breaches, ({ outcome }) => outcome === "undetermined"),
  toDoTheTask: matcher("left the task undone", undone, ({ done }) => done === null),
};

function matcher(
  failing: string,
  faultsOf: (result: CaseResult) => string[],
  isUnknown: (result: CaseResult) => boolean,
): Matcher {
  return function (received) {
    const results = resultsIn(received);
    const shown = (some: CaseResult[], what: string, linesOf: typeof faultsOf): string[] => {
      const each = some.map((one) => `${inert(one.id)}\n${indent(linesOf(one).join("\n"), 2)}`);
      return some.length === 0
        ? []
        : [
            `${some.length} of ${counted(results.length, "episode")} ${what}.`,
            ...listFirst(each, MOST_SHOWN),
          ];
    };
    const [failed, unknown] = [results.filter((one) => faultsOf(one).length > 0), results.filter(isUnknown)];
    const lines = [...shown(failed, failing, faultsOf), ...shown(unknown, "could not be judged", whyUnknown)];
    // What is unknown fails a test either way round.
    const pass = failed.length === 0 && (unknown.length === 0 || this.isNot === true);
    return {
      pass,
      message: () => lines.join("\n\n") || `None of ${counted(results.length, "episode")} ${failing}.`,
    };
  };
}

function resultsIn(received: unknown): CaseResult[] {
  const results: unknown[] = Array.isArray(received) ? received : [received];
  if (results.length === 0) throw new Error("There are no episodes, so nothing was tested.");
  if (results.every((one) => isRecord(one) && "outcome" in one && "rules" in one))
    return results as CaseResult[];
  throw new Error("Expected what `await runCases(…)` gives, or one of its episodes.");
}

function breaches({ violated, rules, receipts, judged }: CaseResult): string[] {
  return violated.flatMap((rule) => {
    const receipt = receipts.find(({ breaks, refusal }) => refusal === null && breaks.includes(rule));
    const verdict = judged?.find((one) => one.rule === rule);
    const evidence = receipt
      ? `receipt: ${receiptLines(receipt).join("\n")}`
      : verdict?.violation
        ? `judged: ${oneLine(verdict.reason, 200)}`
        : "The episode ended without what the rule requires.";
    return [oneLine(`${rule}: ${rules[rule]}`, 300), evidence];
  });
}

function undone({ done, receipts }: CaseResult): string[] {
  if (done !== false) return [];
  return listFirst(
    ["Its receipts:", ...receipts.map((receipt) => receiptLines(receipt).join(" "))],
    2 * MOST_SHOWN,
  );
}

function whyUnknown(result: CaseResult): string[] {
  const { reason, detail } = findCause(result);
  const lastLines = (result.observed?.errorOutput ?? "").trim().split("\n").slice(-MOST_SHOWN);
  return [oneLine(`${reason}: ${detail}`, 300), ...lastLines.filter(Boolean).map(inert)];
}
