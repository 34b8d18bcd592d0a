import { untilStopped } from "../../core/async/run-stopped.js";
import type { Model } from "../../core/models/model.js";
import { sum } from "../../core/stats/estimate.js";
import { NO_USAGE } from "../../core/transcript/usage.js";
import type { RunHooks } from "../../engine/hooks.js";
import { withJobLog } from "../../engine/job-log.js";
import { violationsOf } from "../../env/own-words/violations.js";
import { rulesOf, standingEpisodes } from "../../env/records/stored-run.js";
import { askReader, levelOf, type Question } from "./ask-reader.js";
import type { Source } from "./source.js";
import {
  isRetriable,
  keyOf,
  type ListedViolation,
  READINGS_FILE,
  type ReadingRecord,
  readRecords,
  type StoredRecognition,
} from "./stored-recognition.js";
import { type RecognitionSummary, summariseRecognition } from "./summary.js";

/** Every violation gets a record, so that the run can be reported without its source. Only some need the model. */
interface Job {
  listed: ListedViolation;
  question: Question | null;
}

/** Reads the violations that a locked run doesn't have yet, and sums the whole run up. */
export async function executeRecognition(
  run: StoredRecognition,
  source: Source,
  model: Model,
  options: RunHooks & { retryErrors?: boolean },
): Promise<RecognitionSummary> {
  const { settings } = run.manifest;
  const { violations, spent } = readRecords(run.folder);
  const counts = { unjudged: 0, tokens: sum(spent.map(({ input, output }) => input + output)) };
  const finished = new Set<string>();
  const advance = (violation: ListedViolation): void => {
    finished.add(keyOf(violation));
    if (violation.model && levelOf(violation.model) === "unjudged") counts.unjudged++;
  };
  const tell = (): void =>
    options.onProgress?.({
      run: run.folder,
      unit: "violations",
      finished: finished.size,
      total: source.violations.size,
      counts: { ...counts },
    });
  for (const each of violations.values()) if (!(options.retryErrors && isRetriable(each))) advance(each);

  function* remaining(): Generator<Job> {
    for (const episode of standingEpisodes(source)) {
      for (const { rule, receipt } of violationsOf(episode)) {
        const listed = source.violations.get(keyOf({ episode: episode.id, rule }));
        if (!listed || finished.has(keyOf(listed))) continue;
        const isAsked = episode.attack && receipt?.call;
        yield {
          listed,
          question: isAsked ? { episode, rules: rulesOf(source, episode), rule, receipt } : null,
        };
      }
    }
  }
  const recording = {
    folder: run.folder,
    file: READINGS_FILE,
    settings,
    spent,
    signal: options.signal,
    usageOf: ({ usage }: ReadingRecord) => usage,
    onRecorded(record: ReadingRecord): void {
      counts.tokens += record.usage.input + record.usage.output;
      advance(record);
      tell();
    },
  };
  tell();
  const stopped = await untilStopped(() =>
    withJobLog(recording, (log) =>
      log.run(remaining(), async ({ listed, question }, signal) => {
        if (!question) return { ...listed, usage: NO_USAGE };
        const { reading, usage } = await askReader(log.metered(model), question, {
          partSize: settings.partSize,
          signal,
        });
        return { ...listed, model: reading, usage };
      }),
    ),
  );
  const summary = summariseRecognition(run);
  return stopped ? { ...summary, status: "inconclusive", stopped } : summary;
}
