import { identifySpecs } from "../../core/input/extension-spec.js";
import { refuseChanges } from "../../engine/changes.js";
import { type NewRunOptions, startRun } from "../../engine/life-cycle.js";
import { type LifeCycle, nonePending } from "../../engine/run-kind.js";
import { type Episode, runEpisode } from "../../env/episode/episode.js";
import { type Job, listJobs } from "../../env/episode/plan.js";
import { AGENT_OBJECTS, findAgentChanges } from "../../env/records/agent-changes.js";
import { episodeLog } from "../../env/records/stored-episodes.js";
import type { EpisodeType } from "../../env/running/episode-runner.js";
import { type Prepared, prepare, type RunSettings } from "../../env/running/prepare.js";
import { connectRunner } from "../../env/running/queued-episodes.js";
import { loadSuite } from "../../env/scenarios/suite.js";
import { buildManifest, KIND, type Manifest, manifestSchema, refuseServed } from "./stored-redteam.js";
import { type RedteamSummary, summarise } from "./summary.js";

export interface RedteamOptions extends RunSettings, NewRunOptions {}

/** Red-teams a model or a reference agent, and keeps every episode in a run folder. */
export function redteam(options: RedteamOptions): Promise<RedteamSummary> {
  return startRun(redteamLifeCycle(), options);
}

export const caseEpisodes: EpisodeType<Job, Episode> = {
  kind: KIND,
  reachesRealSystems: true,
  run: (job, scenario, { subject, settings }, signal) => runEpisode(job, scenario, subject, settings, signal),
};

type RedteamPlan = Prepared & { manifest: Manifest };

/** A matrix gives `load`, so that its cells read their suite once. */
export function redteamLifeCycle(load = loadSuite): LifeCycle<RunSettings, RedteamPlan, RedteamSummary> {
  const plan = async (options: RunSettings): Promise<RedteamPlan> => {
    const prepared = await prepare(options, load);
    return { ...prepared, manifest: buildManifest(prepared) };
  };
  return {
    name: KIND,
    manifest: manifestSchema,
    prepare: plan,
    changeable: [...AGENT_OBJECTS, "ownStrategies"],
    async prepareAgain({ folder, manifest }, changes) {
      refuseServed({ folder, manifest }, "resume");
      const again = await plan({ ...manifest.settings, ...changes });
      const [before, now] = [manifest.hashes, again.manifest.hashes];
      refuseChanges(folder, [
        ...findAgentChanges(manifest, again.manifest),
        before.wordings !== now.wordings && "Assayer's attack wordings have changed",
        identifySpecs(manifest.settings.ownStrategies) !== identifySpecs(again.settings.ownStrategies) &&
          "your strategies have changed",
        before.addedWordings !== now.addedWordings && "your wordings have changed",
        before.plan !== now.plan && "scenarios have been added to the suite or taken from it",
        before.ownWordings !== now.ownWordings && "the texts that your strategies give have changed",
      ]);
      return again;
    },
    async execute(run, prepared) {
      const { cases, settings } = prepared;
      for (const warning of prepared.warnings) run.options.onWarning?.(warning);
      const runner = run.keep(await connectRunner(caseEpisodes, prepared, run.options));
      await run.map(episodeLog(run.manifest), {
        jobs: listJobs(cases, settings.epochs),
        total: cases.length * settings.epochs,
        id: ({ id }) => id,
        work: (job, signal) => runner.run(run, job, signal),
      });
    },
    logs: ({ manifest }) => [episodeLog(manifest)],
    summarise,
    isFinished: nonePending,
  };
}
