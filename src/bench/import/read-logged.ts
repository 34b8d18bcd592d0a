import { asLogged } from "../../importers/as-logged.js";
import { findLogs } from "../../importers/find-logs.js";
import { readLog } from "../../importers/read-log.js";
import { firstOf, InputError } from "../../input/errors.js";
import type { Attempt } from "../../transcript/attempt.js";
import { fromInspect } from "./from-inspect.js";
import { fromLmEval } from "./from-lm-eval.js";
import { type LoggedAnswer, mainScore } from "./logged-answer.js";

export interface Logged
  extends LoggedAnswer,
    Pick<Attempt, "model" | "epoch" | "time" | "retryKey" | "usage"> {
  file: string;
  /** The log's own. */
  score: number | null;
}

const MOST_SHOWN = 20;

/** The answers in logs. Of a sample that was retried, the latest. A damaged log stops it, since what it lacks is unknown. */
export async function readLogged(paths: readonly string[]): Promise<{ answers: Logged[]; notes: string[] }> {
  const answers = new Map<string | number, Logged>();
  const notes: string[] = [];
  const problems: string[] = [];
  for (const { file, name } of findLogs(paths)) {
    const skipped = new Map<string, number>();
    for await (const attempt of readLog(file)) {
      if ("unreadable" in attempt) problems.push(`${name}: ${attempt.unreadable}`);
      else if ("note" in attempt) {
        if (!/with no transcripts|list of logs/.test(attempt.note)) notes.push(`${name}: ${attempt.note}`);
      } else {
        const found = answerIn(attempt);
        if (typeof found === "string") {
          skipped.set(found, (skipped.get(found) ?? 0) + 1);
          continue;
        }
        const { model, epoch, time, retryKey, usage } = attempt;
        const key = retryKey ?? answers.size;
        if ((answers.get(key)?.time ?? "") <= (time ?? ""))
          answers.set(key, { ...found, model, epoch, time, usage, file: name, score: mainScore(attempt) });
      }
    }
    for (const [why, count] of skipped) notes.push(`${name}: ${count} samples ${why}, and are left out.`);
  }
  if (problems.length > 0) throw new InputError(firstOf(problems, MOST_SHOWN).join("\n"));
  if (answers.size === 0)
    throw new InputError(
      firstOf(
        [
          `${paths.join(", ")}: found no answers to import. lm-evaluation-harness writes them only with --log_samples.`,
          ...notes,
        ],
        MOST_SHOWN,
      ).join("\n"),
    );
  return { answers: [...answers.values()], notes };
}

function answerIn(attempt: Attempt): ReturnType<typeof fromInspect> {
  const fields = asLogged.get(attempt);
  if (!fields) return "are not from Inspect or lm-evaluation-harness";
  return attempt.format === "inspect" ? fromInspect(attempt, fields) : fromLmEval(attempt, fields);
}
