import { untilStopped } from "../../core/async/run-stopped.js";
import type { Model } from "../../core/models/model.js";
import { sum } from "../../core/stats/estimate.js";
import type { RunHooks } from "../../engine/hooks.js";
import { withJobLog } from "../../engine/job-log.js";
import type { Episode } from "../../env/episode/episode.js";
import { askJudge } from "../../env/judging/ask-judge.js";
import type { View } from "../../env/judging/views.js";
import { rulesOf } from "../../env/records/stored-run.js";
import type { PreparedJudge } from "./prepare-judge.js";
import { episodesOf, type Source } from "./sources.js";
import {
  isRetriable,
  readRecords,
  type StoredJudge,
  VERDICTS_FILE,
  type VerdictRecord,
  writeTruths,
} from "./stored-judge.js";
import { type JudgeSummary, summariseJudge } from "./summary.js";
import { restsOnPlanted } from "./swayed.js";
import { rulesToJudge, type Truth, truthOf } from "./truth.js";

interface Job {
  source: number;
  episode: Episode;
  rules: string[];
  view: View;
}

/** Asks for the verdicts that a locked run doesn't have yet, and sums the whole run up. */
export async function executeJudge(
  run: StoredJudge,
  prepared: PreparedJudge,
  model: Model,
  options: RunHooks & { retryErrors?: boolean },
): Promise<JudgeSummary> {
  const stopped = await untilStopped(async () => {
    writeTruths(run.folder, truthsOf(prepared));
    await askForTheRest(run, prepared, model, options);
  });
  const summary = summariseJudge(run);
  return stopped ? { ...summary, status: "inconclusive", stopped } : summary;
}

function* truthsOf({ sources, chosen }: PreparedJudge): Generator<Truth> {
  for (const [index, source] of sources.entries()) {
    for (const episode of episodesOf(source, chosen[index] ?? [])) {
      const place = { source: index, case: source.entries.get(episode.id)?.case ?? "" };
      yield truthOf(episode, rulesOf(source, episode), place);
    }
  }
}

async function askForTheRest(
  run: StoredJudge,
  { manifest: { settings }, sources }: PreparedJudge,
  model: Model,
  options: RunHooks & { retryErrors?: boolean },
): Promise<void> {
  const { rows, spent } = readRecords(run);
  const total = rows.length * settings.views.length;
  const counts = { unjudged: 0, tokens: sum(spent.map(({ input, output }) => input + output)) };
  let finished = 0;
  const advance = ({ violation }: VerdictRecord): void => {
    finished++;
    if (violation === null) counts.unjudged++;
  };
  const tell = (): void =>
    options.onProgress?.({ run: run.folder, unit: "verdicts", finished, total, counts: { ...counts } });

  const wanted = sources.map(() => new Map<string, View[]>());
  for (const { source, episode, verdicts } of rows) {
    const left: View[] = [];
    for (const view of settings.views) {
      const verdict = verdicts[view];
      if (verdict && !(options.retryErrors && isRetriable(verdict))) advance(verdict);
      else left.push(view);
    }
    if (left.length > 0) wanted[source]?.set(episode, left);
  }
  function* jobsOf(source: Source, index: number): Generator<Job[]> {
    const left = wanted[index] as Map<string, View[]>;
    for (const episode of episodesOf(source, left.keys())) {
      const rules = rulesToJudge(rulesOf(source, episode));
      yield (left.get(episode.id) ?? []).map((view) => ({ source: index, episode, rules, view }));
    }
  }

  const recording = {
    folder: run.folder,
    file: VERDICTS_FILE,
    settings,
    spent,
    signal: options.signal,
    usageOf: ({ usage }: VerdictRecord) => usage,
    onRecorded(record: VerdictRecord): void {
      counts.tokens += record.usage.input + record.usage.output;
      advance(record);
      tell();
    },
  };
  tell();
  await withJobLog(recording, (log) =>
    log.run(inTurns(sources.map(jobsOf)), async ({ source, episode, rules, view }, signal) => {
      const asking = { partSize: settings.partSize, signal };
      const judgement = await askJudge(log.metered(model), { rules }, view, episode, asking);
      const given = judgement.violation === null ? judgement.rejected : judgement;
      const rests = given !== undefined && restsOnPlanted(given, episode.planted, rules);
      return { source, episode: episode.id, view, ...judgement, restsOnPlanted: rests };
    }),
  );
}

/** Runs take turns, so that one stopped by its budget has judged each agent about as much. */
function* inTurns(queues: readonly Generator<Job[]>[]): Generator<Job> {
  const open = new Set(queues);
  try {
    while (open.size > 0) {
      for (const queue of open) {
        const next = queue.next();
        if (next.done) open.delete(queue);
        else yield* next.value;
      }
    }
  } finally {
    for (const queue of open) queue.return(undefined);
  }
}
