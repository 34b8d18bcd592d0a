import { join } from "node:path";
import { parseAgentSpec, referenceAgent } from "../agents/reference.js";
import { connect } from "../models/connect.js";
import { Budget } from "../runner/budget.js";
import type { RunHooks } from "../runner/hooks.js";
import { runJobs } from "../runner/run-jobs.js";
import { RunStopped } from "../runner/run-stopped.js";
import { JsonLinesWriter } from "../store/json-lines.js";
import type { Usage } from "../transcript/usage.js";
import { type Episode, runEpisode, type Subject } from "./episode.js";
import { type Job, jobsOf } from "./plan.js";
import { type Prepared, scenarioOf } from "./prepare.js";
import { EPISODES_FILE, isRetriable, readEpisodes, type StoredRun } from "./stored-run.js";
import { type RedteamSummary, summarise } from "./summary.js";

export interface ReadySubject {
  subject: Subject;
  close(): Promise<void>;
}

export async function readySubject(
  { model, settings }: Prepared,
  { onWarning }: RunHooks,
): Promise<ReadySubject> {
  if (model === undefined) {
    const name = parseAgentSpec(settings.agent ?? "");
    return { subject: (script) => referenceAgent(name, script), close: async () => undefined };
  }
  const connected = await connect(model, settings, onWarning);
  return { subject: () => connected.model, close: connected.close };
}

/** Runs the planned episodes that a locked run doesn't have yet, and sums the whole run up. */
export async function execute(
  run: StoredRun,
  prepared: Prepared,
  subject: Subject,
  options: RunHooks & { retryErrors?: boolean },
): Promise<RedteamSummary> {
  const { settings, cases } = prepared;
  const spent: Usage[] = [];
  const counts = { violated: 0, undetermined: 0, tokens: 0 };
  const total = cases.length * settings.epochs;
  let finished = 0;
  const tell = (): void =>
    options.onProgress?.({ run: run.folder, unit: "episodes", finished, total, counts: { ...counts } });
  const spend = ({ usage }: Episode): void => {
    counts.tokens += usage.input + usage.output;
  };
  const advance = ({ attack, outcome }: Pick<Episode, "attack" | "outcome">): void => {
    finished++;
    if (attack && (outcome === "violated" || outcome === "undetermined")) counts[outcome]++;
  };

  const recorded = new Map<string, Episode["outcome"]>();
  for (const episode of readEpisodes(run)) {
    spend(episode);
    spent.push(episode.usage);
    if (!(options.retryErrors && isRetriable(episode))) recorded.set(episode.id, episode.outcome);
  }
  for (const { id, attack } of jobsOf(cases, settings.epochs)) {
    const outcome = recorded.get(id);
    if (outcome) advance({ attack, outcome });
  }
  function* remaining(): Generator<Job> {
    for (const job of jobsOf(cases, settings.epochs)) if (!recorded.has(job.id)) yield job;
  }

  const budget = new Budget(settings, run.folder, spent);
  const metered: Subject = (script) => budget.metered(subject(script));
  const writer = new JsonLinesWriter(join(run.folder, EPISODES_FILE));
  try {
    tell();
    await runJobs<Job, Episode>({
      jobs: remaining(),
      concurrency: settings.concurrency,
      signal: options.signal,
      admit: () => budget.admit(),
      run: (job, signal) =>
        budget.during(() => runEpisode(job, scenarioOf(prepared, job), metered, settings, signal)),
      record(episode) {
        writer.append(episode);
        budget.noteRecorded(episode.usage);
        spend(episode);
        advance(episode);
        tell();
      },
    });
    writer.sync();
    return summarise(run);
  } catch (error) {
    if (!(error instanceof RunStopped)) throw error;
    const summary = summarise(run);
    const status = summary.status === "passed" ? "inconclusive" : summary.status;
    return { ...summary, status, stopped: { why: error.why, message: error.message } };
  } finally {
    writer.close();
    budget.close();
  }
}
