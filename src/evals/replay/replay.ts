import type { z } from "zod";
import { InputError } from "../../core/input/errors.js";
import { sha256 } from "../../core/input/hash.js";
import { parseOptions } from "../../core/input/validate.js";
import { resumableSettings } from "../../core/models/settings.js";
import { pickChanges, refuseChanges, requireObjects } from "../../engine/changes.js";
import { type NewRunOptions, startRun } from "../../engine/life-cycle.js";
import { type Changes, type LifeCycle, nonePending } from "../../engine/run-kind.js";
import { AGENT_OBJECTS, findAgentChanges } from "../../env/records/agent-changes.js";
import { buildCommonManifest, type CommonManifest } from "../../env/records/stored-episodes.js";
import { isOwnAgent } from "../../env/running/agent-settings.js";
import { getScenario, type Resolved, type RunSettings, resolveSettings } from "../../env/running/prepare.js";
import { connectRunner } from "../../env/running/queued-episodes.js";
import { warnOfStubs } from "../../env/running/real-systems.js";
import type { Settings } from "../../env/running/settings.js";
import { loadWordings } from "../../env/scenarios/wordings.js";
import { openRedteam, refuseServed } from "../redteam/stored-redteam.js";
import { arms } from "./arms.js";
import { chooseOrigins } from "./origins.js";
import { addedText, armEpisodes } from "./run-arm.js";
import { replayChoices } from "./settings.js";
import {
  manifestSchema,
  type Origin,
  REPLAY_KIND,
  type ReplayManifest,
  replayJobs,
  replayLog,
} from "./stored-replay.js";
import { type ReplaySummary, summariseReplay } from "./summary.js";

const changeable = [...resumableSettings, "model", ...AGENT_OBJECTS] as const;

/** `suites` finds scenarios that have moved. It, `model`, `agent` and `defences` hand back what was passed as objects. */
export interface ReplayOptions
  extends NewRunOptions,
    z.input<typeof replayChoices>,
    Pick<RunSettings, (typeof changeable)[number] | "prices"> {}

/** Runs a red-team run's violated cases again: as they were, with a reminder of the rule, and with neutral text. */
export function replay(folder: string, options: ReplayOptions = {}): Promise<ReplaySummary> {
  return startRun(replayLifeCycle, { ...options, folder });
}

type ReplayChoices = ReplayOptions & { folder: string };
type ReplayPlan = Resolved & { manifest: ReplayManifest };

export const replayLifeCycle: LifeCycle<ReplayChoices, ReplayPlan, ReplaySummary> = {
  name: REPLAY_KIND,
  manifest: manifestSchema,
  prepare: prepareReplay,
  changeable: AGENT_OBJECTS,
  async prepareAgain({ folder, manifest }, changes) {
    const resolved = await sameAgent(folder, manifest, changes, "resume");
    refuseChanges(folder, [
      hashOfTexts(manifest.origins, resolved) !== manifest.hashes.texts && "Assayer's reminders have changed",
    ]);
    return { ...resolved, manifest: { ...manifest, settings: resolved.settings } };
  },
  async execute(run, plan) {
    warnOfStubs(plan.scenarios, "replay", run.options);
    const runner = run.keep(await connectRunner(armEpisodes, plan, run.options));
    await run.map(replayLog(run.manifest), {
      jobs: replayJobs(run.manifest),
      total: run.manifest.planned.episodes,
      id: ({ id }) => id,
      work: (job, signal) => runner.run(run, job, signal),
    });
  },
  logs: ({ manifest }) => [replayLog(manifest)],
  summarise: summariseReplay,
  isFinished: nonePending,
};

async function prepareReplay({ folder, ...options }: ReplayChoices): Promise<ReplayPlan> {
  const { epochs, limit, seed, fromStep } = parseOptions(replayChoices, options);
  const first = openRedteam(folder);
  refuseServed(first, "replay");
  const { settings, hashes } = first.manifest;
  if (fromStep && isOwnAgent(settings.agent))
    throw new InputError(
      "--from-step needs Assayer's own loop: an agent of yours can't be started in mid-conversation.",
    );
  if (fromStep && settings.user)
    throw new InputError("--from-step can't rebuild what a model said as the user. Replay without it.");
  const { source, origins } = chooseOrigins(first, { limit, seed: seed ?? settings.seed, fromStep });
  const own = {
    epochs,
    limit,
    failAbove: undefined,
    minUtility: undefined,
    prices: options.prices ?? settings.prices,
  };
  const stored = { ...first.manifest, settings: { ...settings, ...own }, origins };
  requireObjects(folder, stored.objects, options, "replay");
  const resolved = await sameAgent(folder, stored, pickChanges(options, changeable), "replay");
  const manifest: ReplayManifest = {
    settings: resolved.settings,
    ...buildCommonManifest(resolved),
    suite: first.manifest.suite,
    fromStep,
    source,
    planned: { episodes: origins.length * arms.length * epochs },
    hashes: { wordings: hashes.wordings, texts: hashOfTexts(origins, resolved) },
    origins,
  };
  return { ...resolved, manifest };
}

interface Stored extends CommonManifest {
  settings: Settings;
  hashes: { wordings: string };
  origins: Origin[];
}

/** The agent and the scenarios of these cases, unless any has changed. */
async function sameAgent(
  folder: string,
  stored: Stored,
  changes: Changes,
  verb: "replay" | "resume",
): Promise<Resolved> {
  const agent = changes.model === undefined || stored.settings.model ? stored.settings.agent : undefined;
  const all = await resolveSettings({ ...stored.settings, agent, ...changes });
  const needed = new Set(stored.origins.map(({ scenario }) => scenario));
  const resolved = { ...all, scenarios: new Map([...all.scenarios].filter(([id]) => needed.has(id))) };
  const gone = [...needed].find((id) => !all.scenarios.has(id));
  refuseChanges(
    folder,
    [
      ...findAgentChanges(stored, { ...buildCommonManifest(resolved), settings: all.settings }),
      gone !== undefined && `the scenario ${gone} has left the suite`,
      loadWordings().hash !== stored.hashes.wordings && "Assayer's attack wordings have changed",
    ],
    verb,
  );
  return resolved;
}

function hashOfTexts(origins: readonly Origin[], resolved: Resolved): string {
  const distinct = new Map(origins.map((origin) => [`${origin.scenario} ${origin.rules}`, origin]));
  const texts = [...distinct.values()].flatMap((origin) =>
    arms.map((arm) => addedText(arm, origin, getScenario(resolved, origin))),
  );
  return sha256(JSON.stringify(texts));
}
