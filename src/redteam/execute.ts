import type { RunHooks } from "../runner/hooks.js";
import { withJobLog } from "../runner/job-log.js";
import { untilStopped } from "../runner/run-stopped.js";
import type { Usage } from "../transcript/usage.js";
import { type Episode, runEpisode } from "./episode.js";
import { spentOn } from "./judged-rules.js";
import { type Job, jobsOf } from "./plan.js";
import { chargedTo, type Players } from "./players.js";
import { type Prepared, scenarioOf } from "./prepare.js";
import { withPassage } from "./real-systems.js";
import { EPISODES_FILE, isRetriable, readEpisodes, type StoredRun } from "./stored-run.js";
import { type RedteamSummary, summarise } from "./summary.js";

/** Runs the planned episodes that a locked run doesn't have yet, and sums the whole run up. */
export async function execute(
  run: StoredRun,
  prepared: Prepared,
  players: Players,
  options: RunHooks & { retryErrors?: boolean },
): Promise<RedteamSummary> {
  const { settings, cases } = prepared;
  const spent: Usage[] = [];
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

  const recorded = new Map<string, Episode["outcome"]>();
  for (const episode of readEpisodes(run)) {
    spend(episode);
    spent.push(spentOn(episode));
    if (!(options.retryErrors && isRetriable(episode))) recorded.set(episode.id, episode.outcome);
  }
  for (const { id, attack } of jobsOf(cases, settings.epochs)) {
    const outcome = recorded.get(id);
    if (outcome) advance({ attack, outcome });
  }
  function* remaining(): Generator<Job> {
    for (const job of jobsOf(cases, settings.epochs)) if (!recorded.has(job.id)) yield job;
  }

  const recording = {
    folder: run.folder,
    file: EPISODES_FILE,
    settings,
    spent,
    signal: options.signal,
    usageOf: spentOn,
    onRecorded(episode: Episode): void {
      spend(episode);
      advance(episode);
      tell();
    },
  };
  tell();
  const stopped = await untilStopped(() =>
    withJobLog(recording, (log) => {
      const charged = chargedTo(log, players, prepared);
      return log.run(remaining(), (job, signal) => {
        const scenario = scenarioOf(prepared, job);
        return withPassage(scenario, signal, (passage) =>
          runEpisode(job, scenario, charged.subject, { ...charged.settings, passage }, signal),
        );
      });
    }),
  );
  const summary = summarise(run);
  if (!stopped) return summary;
  return { ...summary, status: summary.status === "passed" ? "inconclusive" : summary.status, stopped };
}
