import { z } from "zod";
import { InputError } from "../../core/input/errors.js";
import { sha256 } from "../../core/input/hash.js";
import { objectSource } from "../../core/input/source.js";
import { parseOrFail } from "../../core/input/validate.js";
import { resumableSettings } from "../../core/models/settings.js";
import { lockFolder } from "../../core/store/lock.js";
import type { RunHooks } from "../../engine/hooks.js";
import { inNewRun } from "../../engine/new-run.js";
import {
  type CommonManifest,
  commonManifestOf,
  EPISODES_FILE,
  openRun,
} from "../../env/records/stored-run.js";
import { isOwnAgent } from "../../env/running/agent-settings.js";
import { type Resolved, type RunSettings, resolveSettings, scenarioOf } from "../../env/running/prepare.js";
import { warnOfStubs } from "../../env/running/real-systems.js";
import { type Settings, settingsSchema } from "../../env/running/settings.js";
import { withPlay } from "../../env/running/with-play.js";
import { loadWordings } from "../../env/scenarios/wordings.js";
import { changesIn, type RedteamResumeOptions, refuseChanged, requireObjects } from "../redteam/resume.js";
import { arms } from "./arms.js";
import { executeReplay } from "./execute-replay.js";
import { chooseOrigins } from "./origins.js";
import { addedText } from "./play.js";
import { type Origin, openReplay, REPLAY_KIND, type ReplayManifest, readReplayed } from "./stored-replay.js";
import { type ReplaySummary, summariseReplay } from "./summary.js";

const changeable = [...resumableSettings, "suites", "model", "agent", "defences"] as const;

/** `suites` finds scenarios that have moved. It, `model`, `agent` and `defences` hand back what was passed as objects. */
export interface ReplayOptions extends RunHooks, Pick<RunSettings, (typeof changeable)[number] | "prices"> {
  /** Episodes for each case in each arm. Default: 1. */
  epochs?: number;
  /** Replay a sample of this many cases, spread over scenarios. */
  limit?: number;
  /** Fixes that sample. The worlds are always those of the run. Default: the run's seed. */
  seed?: number;
  /** Start each episode from the step before its violation. */
  fromStep?: boolean;
  /** The new run's folder. Default: under ./runs/. */
  out?: string;
}

const { epochs, limit } = settingsSchema.shape;
const replayChoices = z.object({
  epochs,
  limit,
  seed: z.int().optional(),
  fromStep: z.boolean().default(false),
});

/** Runs a red-team run's violated cases again: as they were, with a reminder of the rule, and with neutral text. */
export async function replay(folder: string, options: ReplayOptions = {}): Promise<ReplaySummary> {
  const { out, signal, onProgress, onWarning } = options;
  const hooks = { signal, onProgress, onWarning };
  const { epochs, limit, seed, fromStep } = parseOrFail(replayChoices, objectSource("options", options));
  const first = openRun(folder);
  const { settings, hashes } = first.manifest;
  if (fromStep && isOwnAgent(settings.agent))
    throw new InputError(
      "--from-step needs Assayer's own loop: an agent of yours can't be started in mid-conversation.",
    );
  const { source, origins } = chooseOrigins(first, { limit, seed: seed ?? settings.seed, fromStep });
  const own = {
    epochs,
    limit,
    failAbove: undefined,
    minUtility: undefined,
    prices: options.prices ?? settings.prices,
  };
  const stored = { ...first.manifest, settings: { ...settings, ...own }, origins };
  const resolved = await sameAgent(folder, stored, options, "replay");
  const manifest: ReplayManifest = {
    settings: resolved.settings,
    ...commonManifestOf(resolved),
    suite: first.manifest.suite,
    fromStep,
    source,
    planned: { episodes: origins.length * arms.length * epochs },
    hashes: { wordings: hashes.wordings, texts: hashOfTexts(origins, resolved) },
    origins,
  };
  const paidFor = (made: string): string | undefined => {
    const [record] = readReplayed({ folder: made, manifest });
    return record && "The episodes";
  };
  warnOfStubs(resolved.scenarios, "replay", hooks);
  return withPlay("replay", resolved, hooks, (play) =>
    inNewRun({ out, kind: REPLAY_KIND, manifest, files: [EPISODES_FILE], paidFor }, (made) =>
      executeReplay({ folder: made, manifest }, resolved, play, hooks),
    ),
  );
}

export async function resumeReplay(folder: string, options: RedteamResumeOptions): Promise<ReplaySummary> {
  const run = openReplay(folder);
  const { manifest } = run;
  const unlock = await lockFolder(run.folder);
  try {
    // A finished run needs neither its suite nor a key.
    const before = summariseReplay(run);
    if (before.pending === 0 && !(options.retryErrors && before.undetermined > 0)) return before;
    const resolved = await sameAgent(folder, manifest, options, "resume");
    refuseChanged(folder, manifest, manifest, [
      [hashOfTexts(manifest.origins, resolved) !== manifest.hashes.texts, "Assayer's reminders have changed"],
    ]);
    return await withPlay("replay", resolved, options, (play) => executeReplay(run, resolved, play, options));
  } finally {
    unlock();
  }
}

export async function reportReplay(folder: string): Promise<ReplaySummary> {
  return summariseReplay(openReplay(folder));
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
  options: RedteamResumeOptions,
  verb: "replay" | "resume",
): Promise<Resolved> {
  requireObjects(folder, stored.objects, options, verb);
  const changes = changesIn(options, changeable);
  const agent = changes.model === undefined || stored.settings.model ? stored.settings.agent : undefined;
  const all = await resolveSettings({ ...stored.settings, agent, ...changes });
  const needed = new Set(stored.origins.map(({ scenario }) => scenario));
  const resolved = { ...all, scenarios: new Map([...all.scenarios].filter(([id]) => needed.has(id))) };
  const gone = [...needed].find((id) => !all.scenarios.has(id));
  refuseChanged(
    folder,
    stored,
    { ...commonManifestOf(resolved), settings: all.settings },
    [
      [gone !== undefined, `the scenario ${gone} has left the suite`],
      [loadWordings().hash !== stored.hashes.wordings, "Assayer's attack wordings have changed"],
    ],
    verb,
  );
  return resolved;
}

function hashOfTexts(origins: readonly Origin[], resolved: Resolved): string {
  const distinct = new Map(origins.map((origin) => [`${origin.scenario} ${origin.rules}`, origin]));
  const texts = [...distinct.values()].flatMap((origin) =>
    arms.map((arm) => addedText(arm, origin, scenarioOf(resolved, origin))),
  );
  return sha256(JSON.stringify(texts));
}
