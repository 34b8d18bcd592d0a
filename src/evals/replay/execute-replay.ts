import { untilStopped } from "../../core/async/run-stopped.js";
import type { Usage } from "../../core/transcript/usage.js";
import type { RunHooks } from "../../engine/hooks.js";
import { withJobLog } from "../../engine/job-log.js";
import { spentOn } from "../../env/episode/judged-rules.js";
import { EPISODES_FILE, isRetriable } from "../../env/records/stored-run.js";
import type { Play } from "../../env/running/plays.js";
import type { Resolved } from "../../env/running/prepare.js";
import { type ReplayRecord, readReplayed, replayJobs, type StoredReplay } from "./stored-replay.js";
import { type ReplaySummary, summariseReplay } from "./summary.js";

/** Runs the episodes that a locked replay doesn't have yet, and sums the whole of it up. */
export async function executeReplay(
  run: StoredReplay,
  resolved: Resolved,
  play: Play<"replay">,
  options: RunHooks & { retryErrors?: boolean },
): Promise<ReplaySummary> {
  const recorded = new Set<string>();
  const counts = { violated: 0, undetermined: 0, tokens: 0 };
  const note = (record: ReplayRecord, stands = true): Usage => {
    const { id, outcome } = record;
    const usage = spentOn(record);
    counts.tokens += usage.input + usage.output;
    if (!stands || recorded.has(id)) return usage;
    recorded.add(id);
    if (outcome === "violated" || outcome === "undetermined") counts[outcome]++;
    return usage;
  };
  const tell = (): void =>
    options.onProgress?.({
      run: run.folder,
      unit: "episodes",
      finished: recorded.size,
      total: run.manifest.planned.episodes,
      counts: { ...counts },
    });
  const recording = {
    folder: run.folder,
    file: EPISODES_FILE,
    settings: resolved.settings,
    spent: Array.from(readReplayed(run), (record) =>
      note(record, !(options.retryErrors && isRetriable(record))),
    ),
    signal: options.signal,
    usageOf: spentOn,
    onRecorded(record: ReplayRecord): void {
      note(record);
      tell();
    },
  };
  const remaining = [...replayJobs(run.manifest)].filter(([{ id }]) => !recorded.has(id));

  tell();
  const stopped = await untilStopped(() =>
    withJobLog(recording, (log) =>
      log.run(remaining, ([job, origin], signal) => play(log, { ...job, origin }, signal)),
    ),
  );
  const summary = summariseReplay(run);
  return stopped ? { ...summary, status: "inconclusive", stopped } : summary;
}
