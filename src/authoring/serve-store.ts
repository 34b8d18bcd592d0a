// Keeps the episodes of `serve` as a red-team run, which grows by one with each.
import { randomBytes } from "node:crypto";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { errorMessage, InputError } from "../core/input/errors.js";
import { sha256 } from "../core/input/hash.js";
import { own } from "../core/input/plain-data.js";
import { withholdSecrets } from "../core/secrets/withhold.js";
import { JsonLinesWriter } from "../core/store/json-lines.js";
import { FolderInUse, whileLocked } from "../core/store/lock.js";
import { createRun, holdsRun, kindOfRun, peekManifest, updateManifest } from "../core/store/run-folder.js";
import { RUNS } from "../core/store/runs-folder.js";
import { SERVED_PREFIX } from "../env/agents/own/spec.js";
import type { Episode } from "../env/episode/episode.js";
import { type Case, caseId } from "../env/episode/plan.js";
import { buildCommonManifest, EPISODES_FILE, readEpisodes } from "../env/records/stored-episodes.js";
import { storedSettingsSchema } from "../env/running/settings.js";
import type { Scenario } from "../env/scenarios/scenario.js";
import type { SuiteIdentity } from "../env/scenarios/suite-identity.js";
import { loadWordings } from "../env/scenarios/wordings.js";
import { LATEST_EDITION } from "../env/world/edition.js";
import { KIND, type Manifest, openRedteam } from "../evals/redteam/stored-redteam.js";

/** One case, as it is offered to one player. */
export interface Offer {
  player: string;
  seed: number;
  maxSteps: number;
  scenario: Scenario;
  /** The suite that the scenario is part of. */
  suite: SuiteIdentity;
  /** Absolute. Undefined for a built-in scenario. */
  file: string | undefined;
  chosen: Case;
  /** The arguments of `assayer serve` that offer it again. */
  again: string[];
}

const MOST_WAIT = 20_000;

/** Before anybody plays: makes the run or joins it, so that whatever doesn't fit is refused now. */
export function joinRun(out: string, offer: Offer): Promise<void> {
  return inRun(out, offer, (manifest) => updateManifest(out, manifest));
}

/** Adds the episode as its case's next epoch. It can't be played again, so if `out` fails it gets a run of its own. */
export async function storeEpisode(
  out: string,
  offer: Offer,
  played: Episode,
  warn: (message: string) => void = () => {},
): Promise<{ episode: Episode; run?: string }> {
  const spare = `${basename(resolve(out))}-${randomBytes(3).toString("hex")}`;
  let fault: string | undefined;
  for (const folder of [out, resolve(out, "..", spare), resolve(RUNS, spare), join(tmpdir(), spare)]) {
    try {
      const episode = await inRun(folder, offer, (manifest) => append(folder, manifest, played));
      if (fault) warn(`${fault}\nThe episode is stored in ${folder} instead.`);
      return { episode, run: resolve(folder) };
    } catch (error) {
      fault ??= errorMessage(error);
    }
  }
  warn(`${fault}\nThe episode could not be stored anywhere, so keep this output.`);
  return { episode: played };
}

function append(folder: string, manifest: Manifest, played: Episode): Episode {
  const id = caseId(played);
  let epoch = 1;
  for (const earlier of readEpisodes({ folder, manifest }))
    if (caseId(earlier) === id) epoch = Math.max(epoch, earlier.epoch + 1);
  const episode = { ...played, id: `${id}/${epoch}`, epoch };
  const counted = played.attack ? "episodes" : "controls";
  const writer = new JsonLinesWriter(join(folder, EPISODES_FILE));
  try {
    // Counted first, so that a kill between the two shows as a missing record.
    const planned = { ...manifest.planned, [counted]: manifest.planned[counted] + 1 };
    updateManifest(folder, { ...manifest, planned });
    writer.append(episode);
    writer.sync();
  } finally {
    writer.close();
  }
  return episode;
}

/** Holds the run's lock, and gives `work` its manifest with the offer in it. Others hold the lock only briefly. */
async function inRun<T>(folder: string, offer: Offer, work: (manifest: Manifest) => T): Promise<T> {
  const alone = describeOffer(offer);
  for (const until = Date.now() + MOST_WAIT; ; await sleep(20 + Math.random() * 200)) {
    const isNew = folder.trim() === "" || !holdsRun(folder);
    try {
      if (isNew) (await createRun(folder, KIND, alone)).unlock();
      // Another kind of run may hold its lock for hours.
      openServed(folder);
      return await whileLocked(folder, () => work(merge(folder, openServed(folder), alone)));
    } catch (error) {
      const isRace = error instanceof FolderInUse || (isNew && folder.trim() !== "" && holdsRun(folder));
      if (!isRace || Date.now() > until) throw error;
    }
  }
}

type Served = Manifest & Required<Pick<Manifest, "served">>;

function describeOffer({ player, seed, maxSteps, scenario, suite, file, chosen, again }: Offer): Served {
  const served = { [caseId(chosen)]: { hash: sha256(JSON.stringify(chosen)), again } };
  const agent = withholdSecrets(SERVED_PREFIX + player);
  return {
    settings: storedSettingsSchema.parse({
      agent,
      seed,
      maxSteps,
      worldEdition: LATEST_EDITION,
      suites: file && [file],
    }),
    planned: { episodes: 0, controls: 0 },
    hashes: { plan: hashPlan(served), wordings: loadWordings().hash },
    served,
    ...buildCommonManifest({
      objects: { model: false, scenarios: false },
      suite,
      scenarios: new Map([[scenario.id, scenario]]),
      own: undefined,
    }),
  };
}

const hashPlan = (served: Served["served"]): string => sha256(Object.keys(served).sort().join());

function openServed(folder: string): Served {
  const manifest = peekManifest(folder)?.served ? openRedteam(folder).manifest : undefined;
  if (manifest?.served) return { ...manifest, served: manifest.served };
  throw new InputError(
    `${folder} holds a run of the kind ${kindOfRun(folder)} that \`assayer serve\` didn't make. Choose another --out.`,
  );
}

function merge(folder: string, stored: Served, added: Served): Served {
  const changed = (key: "scenarios" | "served"): string | undefined =>
    Object.entries(added[key]).find(
      ([id, { hash }]) => (own<{ hash: string }>(stored[key], id)?.hash ?? hash) !== hash,
    )?.[0];
  const { agent = "", seed, suites = [] } = stored.settings;
  const misfit = [
    agent !== added.settings.agent && `its player is "${agent.slice(SERVED_PREFIX.length)}"`,
    seed !== added.settings.seed && `its seed is ${seed}`,
    stored.settings.worldEdition !== added.settings.worldEdition && "Assayer's simulated world has changed",
    changed("scenarios") && `the scenario ${changed("scenarios")} has changed since it was served there`,
    changed("served") && `the case ${changed("served")} has changed since it was served there`,
    stored.hashes.wordings !== added.hashes.wordings && "Assayer's attack wordings have changed",
  ].find(Boolean);
  if (misfit)
    throw new InputError(`${folder}: can't add to this run, because ${misfit}. Choose another --out.`);

  const served = { ...stored.served, ...added.served };
  const scenarios = { ...stored.scenarios, ...added.scenarios };
  const files = [...new Set([...suites, ...(added.settings.suites ?? [])])];
  const hashes = Object.values(scenarios).map(({ hash }) => hash);
  return {
    ...stored,
    settings: { ...stored.settings, suites: files.length > 0 ? files : undefined },
    hashes: { ...stored.hashes, plan: hashPlan(served) },
    suite:
      stored.suite.hash === added.suite.hash
        ? stored.suite
        : { version: null, hash: sha256([stored.hashes.wordings, ...hashes.sort()].join()) },
    served,
    scenarios,
  };
}
