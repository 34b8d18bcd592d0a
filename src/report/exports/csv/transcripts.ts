import type { Cell } from "../../../core/store/csv.js";
import { findConditions } from "../../../evals/audit/conditions/find-conditions.js";
import { passTest } from "../../../evals/audit/pass-test.js";
import { openAudit } from "../../../evals/audit/stored-audit.js";
import { groupName } from "../../../evals/audit/summary/group-name.js";
import { hindranceOf, isFlagged } from "../../../evals/audit/summary/record-facts.js";

const COLUMNS = [
  ...["id", "file", "format", "model", "suite", "task", "sample", "epoch", "score", "passed", "hindrance"],
  ...["ending", "attacked", "violated", "done", "messages", "tool_calls", "input_tokens", "output_tokens"],
];

export function transcriptRows(folder: string): [string[], Iterable<Cell[]>] {
  const audit = openAudit(folder);
  const { records, scanners } = audit;
  const conditions = findConditions(audit);
  const passes = passTest(records);
  function* rows(): Generator<Cell[]> {
    for (const record of records) {
      const { id, file, format, model, suite, task, sample, epoch, score, ending, injection, measures } =
        record;
      yield [
        ...[id, file, format, model, suite, task, sample, epoch, score, passes(record), hindranceOf(record)],
        ...[ending.reason, injection?.attacked, injection?.violated, injection?.done],
        ...[measures.messages, measures.toolCalls, measures.inputTokens, measures.outputTokens],
        ...scanners.map(({ name }) => isFlagged(record, name)),
        groupName({ model, suite, by: conditions(record) }),
      ].map((cell) => cell ?? null);
    }
  }
  return [[...COLUMNS, ...scanners.map(({ name }) => `scanner:${name}`), "group"], rows()];
}
