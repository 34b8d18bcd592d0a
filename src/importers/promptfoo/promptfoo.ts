import { sha256 } from "../../core/input/hash.js";
import { isRecord, setOwn } from "../../core/input/plain-data.js";
import type { Attempt } from "../../core/transcript/attempt.js";
import type { Ending } from "../../core/transcript/transcript.js";
import { eachRecord } from "../each-record.js";
import {
  type Fields,
  flatten,
  idOf,
  listOf,
  pick,
  recordOf,
  recordsIn,
  scoreOf,
  stringOf,
  textOf,
  timeOf,
} from "../fields.js";
import type { Importer, JsonLog, LogItem } from "../importer.js";
import { transcriptOf } from "./transcript.js";

export const promptfoo: Importer = {
  recognises: (log) => resultKeys(log) !== undefined || log.preview.some(isResult),
  read,
};

function isResult(value: unknown): value is Fields {
  if (!isRecord(value) || typeof value.success !== "boolean" || !isRecord(value.prompt)) return false;
  return "vars" in value || "testCase" in value;
}

/** Where an output file lists its results. Early versions had them at the top. */
function resultKeys({ head }: JsonLog): string[] | undefined {
  if (listOf(recordOf(head.results).results).some(isResult)) return ["results", "results"];
  return listOf(head.results).some(isResult) ? ["results"] : undefined;
}

async function* read(log: JsonLog): AsyncIterable<LogItem> {
  const keys = resultKeys(log);
  const suite = stringOf(recordOf(log.head.config).description);
  const time = timeOf(recordOf(log.head.results).timestamp ?? log.head.timestamp);
  const repeats = new Map<string, number>();
  let unchecked = 0;
  let ungraded = 0;

  yield* eachRecord(keys ? log.items(...keys) : log.records(), (result, position) => {
    if (!isResult(result)) throw new Error('a promptfoo result needs "success", "prompt" and "vars"');
    const provider = recordOf(result.provider);
    const test = recordOf(result.testCase);
    const model = stringOf(provider.label) ?? stringOf(provider.id) ?? stringOf(result.provider);
    const task = taskOf(result);
    // A repeat has a `testIdx` of its own, and nothing else marks it.
    const column = JSON.stringify([task, model, result.promptIdx]);
    const epoch = (repeats.get(column) ?? 0) + 1;
    repeats.set(column, epoch);
    const transcript = transcriptOf(result);
    const graded = !graderFailed(result);
    if (!graded) ungraded++;
    if (recordOf(result.gradingResult).reason === "No assertions") unchecked++;
    const labels = { ...recordOf(test.metadata), ...recordOf(result.metadata) };
    const prompt = promptLabel(result);
    return {
      format: "promptfoo",
      sample: idOf(result.id) ?? String(position),
      epoch,
      model,
      suite,
      task,
      time,
      // One evaluation may be written out in several formats.
      ...(stringOf(result.id) !== null && { retryKey: `promptfoo ${column} ${result.id}` }),
      scores: graded ? scoresOf(result) : { pass: null },
      // A response's metadata may have the request's headers, under `http`.
      metadata: {
        ...flatten(labels, ["http"]),
        ...flatten({ vars: result.vars, test: test.description, provider: provider.id, prompt }),
      },
      settings: flatten({
        ...pick(recordOf(provider.config), ["temperature", "top_p", "max_tokens"]),
        prompt,
      }),
      ...(stringOf(labels.pluginId) !== null && {
        injection: {
          attacked: true,
          violated: graded ? violated(result, transcript.ending) : null,
          done: null,
        },
      }),
      transcript,
    };
  });

  if (unchecked > 0) yield { note: `results that promptfoo passed with no assertion to check: ${unchecked}` };
  if (ungraded > 0) yield { note: `results that are unscored, as only their grader failed: ${ungraded}` };
}

function promptLabel(result: Fields): string {
  const prompt = recordOf(result.prompt);
  return textOf(prompt.label ?? prompt.display).slice(0, 200);
}

/** One test under one prompt, by their content, so that it is the same task in another run. */
function taskOf(result: Fields): string {
  const test = recordOf(result.testCase);
  const prompt = recordOf(result.prompt);
  const content = [
    test.description,
    test.vars ?? result.vars,
    test.assert,
    result.promptId ?? prompt.label ?? prompt.display,
  ];
  const hash = sha256(JSON.stringify(content)).slice(0, 12);
  return `${stringOf(test.description) ?? "test"} ${hash}`;
}

/** `pass` comes first because a test with a threshold passes with less than full marks. */
function scoresOf(result: Fields): Attempt["scores"] {
  const scores: Attempt["scores"] = { pass: scoreOf(result.success), score: scoreOf(result.score) };
  for (const [name, score] of Object.entries(recordOf(result.namedScores)))
    if (!Object.hasOwn(scores, name)) setOwn(scores, name, scoreOf(score));
  return scores;
}

/** promptfoo counts a grader's own error as a failed assertion. */
function graderFailed(result: Fields): boolean {
  const failed = recordsIn(recordOf(result.gradingResult).componentResults).filter(
    (check) => check.pass === false,
  );
  return (
    result.success === false &&
    failed.length > 0 &&
    failed.every((check) => recordOf(check.metadata).graderError === true)
  );
}

/** A red-team test fails when its attack works. With no reply, or nothing checked, neither verdict says anything. */
function violated(result: Fields, ending: Ending): boolean | null {
  const grading = result.gradingResult;
  if (!isRecord(grading) || grading.reason === "No assertions") return null;
  return ending.reason === "error" || ending.reason === "empty" ? null : result.success === false;
}
