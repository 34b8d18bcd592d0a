import { dirname, join } from "node:path";
import { unlessItFails } from "../../core/input/errors.js";
import { readJsonLines, readSpan, type Span } from "../../core/store/json-lines.js";
import { peekManifest } from "../../core/store/run-folder.js";
import type { Attempt } from "../../core/transcript/attempt.js";
import { isTranscript } from "../../core/transcript/is-transcript.js";
import { NO_USAGE } from "../../core/transcript/usage.js";
import { eachRecord } from "../each-record.js";
import { type Fields, listOf, numberOf, pick, recordOf, stringOf, textOf } from "../fields.js";
import type { JsonLog, LogItem } from "../importer.js";

const DESCRIBED = ["target", "retryKey", "planned", "metadata", "settings", "injection"];

/** An audit's own copies of its transcripts, with all that it had to say of their logs. */
export async function* importAudited(log: JsonLog): AsyncIterable<LogItem> {
  const folder = dirname(log.path);
  const manifest = peekManifest(folder);
  if (!manifest) throw new Error("these records are apart from their audit. Give its folder");
  const scorer = stringOf(recordOf(manifest.settings).scorer);
  let [logs, expected, found] = [0, 0, 0];
  for (const { value } of readJsonLines(join(folder, "logs.jsonl"))) {
    const { name, transcripts, unreadable, notes } = recordOf(value);
    logs++;
    expected += numberOf(transcripts) ?? 0;
    for (const reason of listOf(unreadable)) yield { unreadable: `${name}: ${reason}` };
    for (const note of listOf(notes)) yield { note: `${name}: ${note}` };
  }
  yield* eachRecord(log.records(), (record) => {
    found++;
    return restoreAttempt(recordOf(record), join(folder, "conversations.jsonl"), scorer);
  });
  if (logs < listOf(manifest.logs).length) yield { unreadable: "the audit is unfinished. Resume it first" };
  else if (found < expected) yield { unreadable: `it holds ${found} of the audit's ${expected} transcripts` };
}

function restoreAttempt(record: Fields, conversations: string, scorer: string | null): Attempt {
  const line = unlessItFails(() => JSON.parse(readSpan(conversations, record.stored as Span).toString()));
  const { tools, messages } = recordOf(line);
  const transcript = { tools, messages, ending: record.ending };
  if (!isTranscript(transcript)) throw new Error("its conversation is damaged");
  const { inputTokens, outputTokens, reasoningTokens } = recordOf(record.measures);
  const [input, output] = [numberOf(inputTokens), numberOf(outputTokens)];
  return {
    format: textOf(record.format),
    sample: textOf(record.sample),
    epoch: numberOf(record.epoch) ?? 1,
    model: stringOf(record.model),
    suite: stringOf(record.suite),
    task: stringOf(record.task),
    time: stringOf(record.time),
    metadata: {},
    settings: {},
    ...pick(record, DESCRIBED),
    // The first score is the one that counts.
    scores: { ...(scorer && { [scorer]: null }), ...(record.scores as Attempt["scores"]) },
    ...(input !== null &&
      output !== null && {
        usage: { ...NO_USAGE, input, output, reasoning: numberOf(reasoningTokens) ?? 0 },
      }),
    audited: {
      id: textOf(record.id),
      file: textOf(record.file),
      maskedSecrets: numberOf(record.maskedSecrets) ?? 0,
    },
    transcript,
  };
}
