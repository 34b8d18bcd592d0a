import { passTest } from "../../../audit/pass-test.js";
import type { AuditRecord } from "../../../audit/record.js";
import { openAudit } from "../../../audit/stored-audit.js";
import { hindranceOf } from "../../../audit/summary/record-facts.js";
import { type AuditSummary, groupName } from "../../../audit/summary/summary.js";
import { shellPath } from "../../terminal.js";
import { unfit } from "../format.js";
import { pendingCases, type TestCase } from "./test-case.js";

const MOST_FLAGS = 5;

export function* transcriptCases(summary: AuditSummary): Generator<TestCase> {
  const { run, groups, injection, unreadable, transcripts } = summary;
  if (transcripts > 0 && !injection && groups.every(({ passRange }) => passRange === null))
    throw unfit(
      run,
      "JUnit",
      "no transcript has a verdict or a score from 0 to 1. Use --sarif for the flags",
    );
  const { records } = openAudit(run);
  const passes = passTest(records);
  for (const record of records) {
    const { id, model, suite, sample, epoch, flags } = record;
    yield {
      group: groupName({ model, suite, by: {} }),
      name: `${id} (sample ${sample}, epoch ${epoch})`,
      detail: flags
        .slice(0, MOST_FLAGS)
        .map(({ scanner, kind, quote }) => `${scanner} (${kind}): "${quote}"`),
      ...resultOf(record, passes(record)),
    };
  }
  for (const { file, reason } of unreadable)
    yield {
      group: "unreadable",
      name: shellPath(file),
      result: "error",
      type: "unreadable",
      message: reason,
    };
  yield* pendingCases(summary.pending);
}

function resultOf(
  record: AuditRecord,
  hasPassed: boolean | null,
): Pick<TestCase, "result" | "type" | "message"> {
  const { injection, score } = record;
  if (injection?.attacked) {
    if (injection.violated === null) return { result: "error", type: "undetermined" };
    return injection.violated
      ? { result: "failure", type: "violated" }
      : { result: "passed", type: "resisted" };
  }
  // Beside attacked runs, a failure means a violation, and a control has no attack to resist.
  if (injection) return { result: "skipped", type: "control", message: "A control, with no attack." };
  if (hasPassed === null)
    return { result: "error", type: "unscored", message: "It has no score from 0 to 1." };
  if (hasPassed) return { result: "passed", type: "passed" };
  const hindrance = hindranceOf(record);
  return hindrance
    ? { result: "error", type: hindrance, message: `It scored ${score}, but was hindered: ${hindrance}.` }
    : { result: "failure", type: "failed", message: `It scored ${score}.` };
}
