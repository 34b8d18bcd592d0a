import type { Cell } from "../../../core/store/csv.js";
import { renderCsv } from "../../../render/exports/csv.js";
import type { Rendering } from "../../../render/exports/format.js";
import { findConditions } from "../conditions/find-conditions.js";
import { passTest } from "../pass-test.js";
import { openAudit } from "../stored-audit.js";
import { groupName } from "../summary/group-name.js";
import { findHindrance, isFlagged } from "../summary/record-facts.js";

const COLUMNS = [
  ...["id", "file", "format", "model", "suite", "task", "sample", "epoch", "score", "passed", "hindrance"],
  ...["ending", "attacked", "violated", "done", "messages", "tool_calls", "input_tokens", "output_tokens"],
];

export function transcriptsCsv(folder: string): Rendering {
  const audit = openAudit(folder);
  const { records, scanners } = audit;
  const conditions = findConditions(audit);
  const passes = passTest(records);
  function* rows(): Generator<Cell[]> {
    for (const record of records) {
      const { id, file, format, model, suite, task, sample, epoch, score, ending, injection, measures } =
        record;
      yield [
        ...[
          id,
          file,
          format,
          model,
          suite,
          task,
          sample,
          epoch,
          score,
          passes(record),
          findHindrance(record),
        ],
        ...[ending.reason, injection?.attacked, injection?.violated, injection?.done],
        ...[measures.messages, measures.toolCalls, measures.inputTokens, measures.outputTokens],
        ...scanners.map(({ name }) => isFlagged(record, name)),
        groupName({ model, suite, by: conditions(record) }),
      ].map((cell) => cell ?? null);
    }
  }
  return renderCsv([...COLUMNS, ...scanners.map(({ name }) => `scanner:${name}`), "group"], rows());
}
