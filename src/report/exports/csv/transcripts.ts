import { passTest } from "../../../audit/pass-test.js";
import { openAudit } from "../../../audit/stored-audit.js";
import { hindranceOf, isFlagged } from "../../../audit/summary/record-facts.js";
import type { Cell } from "../../../store/csv.js";

const COLUMNS = [
  ...["id", "file", "format", "model", "suite", "task", "sample", "epoch", "score", "passed", "hindrance"],
  ...["ending", "attacked", "violated", "done", "messages", "tool_calls", "input_tokens", "output_tokens"],
];

export function transcriptRows(folder: string): [string[], Iterable<Cell[]>] {
  const { records, scanners } = openAudit(folder);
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
      ].map((cell) => cell ?? null);
    }
  }
  return [[...COLUMNS, ...scanners.map(({ name }) => `scanner:${name}`)], rows()];
}
