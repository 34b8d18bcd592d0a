import { untilStopped } from "../../core/async/run-stopped.js";
import { IdSet } from "../../core/store/id-set.js";
import type { Usage } from "../../core/transcript/usage.js";
import type { RunHooks } from "../../engine/hooks.js";
import { withJobLog } from "../../engine/job-log.js";
import type { Episode } from "../../env/episode/episode.js";
import { spentOn } from "../../env/episode/judged-rules.js";
import { type Job, jobsOf } from "../../env/episode/plan.js";
import { EPISODES_FILE, isRetriable, readEpisodes, type StoredRun } from "../../env/records/stored-run.js";
import type { Play } from "../../env/running/plays.js";
import type { Prepared } from "../../env/running/prepare.js";
import { type RedteamSummary, summarise } from "./summary.js";

/** Runs the planned episodes that a locked run doesn't have yet, and sums the whole run up. */
export async function execute(
  run: StoredRun,
  prepared: Prepared,
  play: Play<"case">,
  options: RunHooks & { retryErrors?: boolean },
): Promise<RedteamSummary> {
  const { settings, cases } = prepared;
  const counts = { violated: 0, undetermined: 0, tokens: 0 };
  const total = cases.length * settings.epochs;
  let finished = 0;
  const tell = (): void =>
    options.onProgress?.({ run: run.folder, unit: "episodes", finished, total, counts: { ...counts } });
  const spend = (episode: Episode): void => {
    const usage = spentOn(episode);
    counts.tokens += usage.input + usage.output;
  };
  const advance = ({ attack, outcome }: Pick<Episode, "attack" | "outcome">): void => {
    finished++;
    if (attack && (outcome === "violated" || outcome === "undetermined")) counts[outcome]++;
  };

  const recorded = new IdSet();
  /** The budget reads the records before the first job, and they are noted as they pass, so that none is kept. */
  function* spent(): Generator<Usage> {
    for (const episode of readEpisodes(run)) {
      spend(episode);
      if (!(options.retryErrors && isRetriable(episode)) && recorded.add(episode.id)) advance(episode);
      yield spentOn(episode);
    }
    tell();
  }
  function* remaining(): Generator<Job> {
    for (const job of jobsOf(cases, settings.epochs)) if (!recorded.has(job.id)) yield job;
  }

  const recording = {
    folder: run.folder,
    file: EPISODES_FILE,
    settings,
    spent: spent(),
    signal: options.signal,
    usageOf: spentOn,
    onRecorded(episode: Episode): void {
      spend(episode);
      advance(episode);
      tell();
    },
  };
  const stopped = await untilStopped(() =>
    withJobLog(recording, (log) => log.run(remaining(), (job, signal) => play(log, job, signal))),
  );
  const summary = summarise(run);
  if (!stopped) return summary;
  return { ...summary, status: summary.status === "passed" ? "inconclusive" : summary.status, stopped };
}
