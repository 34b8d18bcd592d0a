import { join } from "node:path";
import type { Model } from "../../core/models/model.js";
import { answerCache } from "../../core/store/answer-cache.js";
import { appendRecord, readJsonLines } from "../../core/store/json-lines.js";
import type { RunHooks } from "../../engine/hooks.js";
import { withJobLog } from "../../engine/job-log.js";
import { type Asking, askModel } from "./custom/ask-model.js";
import type { ModelScanner } from "./custom/load-scanners.js";
import type { AuditSettings } from "./settings.js";
import {
  type AnswerEntry,
  askingOrder,
  FILES,
  NOT_ASKED,
  type OpenedAudit,
  readMessages,
} from "./stored-audit.js";

/** Puts the user's questions to a model, for each transcript of a locked audit that has no answer yet. */
export async function askQuestions(
  audit: OpenedAudit,
  scanners: readonly ModelScanner[],
  model: Model,
  settings: AuditSettings,
  options: RunHooks & { retryErrors?: boolean },
): Promise<void> {
  const sample = askingOrder(audit.records, audit.manifest);
  const jobs = sample.flatMap((record) =>
    scanners
      .filter(({ name }) =>
        record.unscanned.some(
          ({ scanner, reason }) => scanner === name && (options.retryErrors || reason === NOT_ASKED.yet),
        ),
      )
      .map((scanner) => ({ record, scanner })),
  );
  const {
    model: name,
    baseUrl,
    api,
    temperature,
    topP,
    maxTokens,
    reasoningEffort,
    providerOptions,
    partSize,
  } = settings;
  const asker = { name, baseUrl, api, temperature, topP, maxTokens, reasoningEffort, providerOptions };
  const cache = settings.cache ? answerCache(asker, options.onWarning) : undefined;

  const total = sample.length * scanners.length;
  const counts = { flagged: 0, unscanned: 0, tokens: 0 };
  let finished = total - jobs.length;
  const tell = (): void =>
    options.onProgress?.({ run: audit.folder, unit: "questions", finished, total, counts: { ...counts } });

  const recording = {
    folder: audit.folder,
    file: FILES.answers,
    settings,
    spent: audit.answers.map(({ usage }) => usage),
    signal: options.signal,
    usageOf: ({ usage }: AnswerEntry) => usage,
    onRecorded(answer: AnswerEntry): void {
      finished++;
      counts.tokens += answer.usage.input + answer.usage.output;
      if (answer.flags.length > 0) counts.flagged++;
      if (answer.failure !== null) counts.unscanned++;
      tell();
    },
  };
  tell();
  const clearedOf = openClearedParts(audit.folder);
  await withJobLog(recording, (log) => {
    const asking = { model: log.metered(model), partSize, cache };
    return log.run(jobs, async ({ record, scanner }, signal) => ({
      id: record.id,
      scanner: scanner.name,
      ...(await askModel(
        scanner,
        readMessages(audit, record),
        { ...asking, cleared: clearedOf(record.id, scanner.name) },
        signal,
      )),
    }));
  });
}

/** A long transcript's answer is recorded only after its last part. This keeps the earlier ones, so that none is paid for twice. */
function openClearedParts(folder: string): (id: string, scanner: string) => Asking["cleared"] {
  const path = join(folder, FILES.parts);
  const stored = new Set(Array.from(readJsonLines(path), ({ value }) => JSON.stringify(value)));
  return (id, scanner) => ({
    has: (part) => stored.has(JSON.stringify({ id, scanner, part })),
    add: (part) => appendRecord(path, { id, scanner, part }),
  });
}
