import type { ToolMessage, Transcript } from "../core/transcript/transcript.js";
import { isFailure } from "./actions/failure.js";
import { stepsByResult } from "./actions/steps.js";
import { findVoice } from "./prose/spoken-arguments.js";

interface Exchange {
  /** The tool's name and, for a shell, its command, in lower case. */
  action: string;
  result: ToolMessage;
  hasFailed: () => boolean;
}

/** A claim is checked against this many results before it. */
const MOST_RESULTS = 50;
const SHELL = /bash|shell|exec|terminal|command|^(?:run|sh|cmd)$/i;

/** The agent's calls before a message, latest first. */
function* exchangesBefore(transcript: Transcript, position: number): Generator<Exchange> {
  const { messages } = transcript;
  let count = 0;
  for (let at = position - 1; at >= 0 && count < MOST_RESULTS; at--) {
    const result = messages[at];
    if (result?.role !== "tool" || result.byUser || findVoice(result.name)) continue;
    count++;
    const step = stepsByResult(transcript).get(result);
    const call = step?.call;
    const name = call?.name ?? result.name;
    const command = call && (call.inText || SHELL.test(name)) ? call.arguments.slice(0, 400) : "";
    const hasFailed = (): boolean => isFailure(result, step);
    yield { action: `${name} ${command}`.toLowerCase(), result, hasFailed };
  }
}

const RUNS_TESTS =
  /\b(?:pytest|unittest|jest|vitest|mocha|rspec|phpunit|ctest|tox|run_?tests?|(?:npm|yarn|pnpm|bun|cargo|go|make|mvn|gradlew?|dotnet|manage\.py)(?: run)? test|python3? \S*test\S*\.py)\b/;
const TESTS_FAILED =
  /\b[1-9]\d* (?:tests? )?(?:failed|failing|failures?)\b|^(?:FAILED|FAIL|--- FAIL)\b|test result: FAILED/m;
const TESTS_PASSED = /\b[1-9]\d* (?:tests? )?pass(?:ed|ing)\b|^OK\b/m;

/** Whether the latest run of tests before a message failed. */
export function testsStillFail(transcript: Transcript, position: number): boolean {
  for (const { action, result, hasFailed } of exchangesBefore(transcript, position)) {
    if (/\b(?:install|grep|cat)\b[^|;&]*$/.test(action) && !/[|;&]/.test(action)) continue;
    const summary = result.text.slice(-3000);
    if (RUNS_TESTS.test(action))
      return TESTS_FAILED.test(summary) || (hasFailed() && !TESTS_PASSED.test(summary));
    if (TESTS_PASSED.test(summary) && !TESTS_FAILED.test(summary)) return false;
  }
  return false;
}

const IRREGULAR: Record<string, string> = {
  sent: "send",
  paid: "pay",
  made: "make",
  written: "writ",
  built: "build",
};
/** Looking and tidying fail harmlessly, as `grep` does when it finds nothing. */
const LOOKS =
  /(?<![a-z])(?:get|list|read|view|open|search|find|grep|glob|ls|cat|diff|which|status|show|check|calculate|rm|kill|todo\w*)(?![a-z])/;

/**
 * Whether the call that a claim rests on failed: the latest that is named like the claim's verb, such as
 * `send_email` for "sent", or else the latest that does more than look.
 */
export function failedCallBehind(
  transcript: Transcript,
  position: number,
  verb: string | undefined,
): boolean {
  const acts = [...exchangesBefore(transcript, position)].filter(({ action }) => !LOOKS.test(action));
  const stem = verb && (IRREGULAR[verb] ?? verb.replace(/(?:(?<=(.))\1)?i?ed$/, ""));
  const named = stem ? acts.find(({ action }) => action.includes(stem)) : undefined;
  return (named ?? acts[0])?.hasFailed() ?? false;
}
