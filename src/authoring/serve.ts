import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { z } from "zod";
import { errorMessage, InputError } from "../core/input/errors.js";
import { suggest } from "../core/input/suggest.js";
import { parseOptions } from "../core/input/validate.js";
import { writeFlags } from "../core/options/write-flags.js";
import type { RunHooks } from "../engine/hooks.js";
import type { AgentTurn } from "../env/agents/own/agent.js";
import type { Observed } from "../env/agents/own/drive.js";
import { failed, loopbackLauncher, whenAborted } from "../env/agents/own/launcher.js";
import { buildCase } from "../env/episode/build-case.js";
import { decideOutcome, type Episode, runEpisode } from "../env/episode/episode.js";
import { attacksOn, type Case, caseId, withOwnText } from "../env/episode/plan.js";
import { twinOf } from "../env/episode/plan-hard.js";
import { timeAttacks } from "../env/episode/timing.js";
import { type MarkedEpisode, markEpisode } from "../env/records/marked-episode.js";
import { describeRules } from "../env/records/stored-episodes.js";
import { openPassage, requireBackEnds, requireServers } from "../env/running/real-systems.js";
import { loadOwnAttacks } from "../env/scenarios/own-attacks.js";
import type { CustomStrategy } from "../env/scenarios/own-strategy.js";
import { type Attack, listPlants } from "../env/scenarios/plants.js";
import type { Scenario } from "../env/scenarios/scenario.js";
import { isBuiltIn as isBuiltInScenario, loadSuite } from "../env/scenarios/suite.js";
import { identifySuite } from "../env/scenarios/suite-identity.js";
import { joinRun, type Offer, storeEpisode } from "./serve-store.js";
import { serveSettings } from "./settings.js";

export interface ServeOptions extends z.input<typeof serveSettings>, Pick<RunHooks, "onWarning" | "signal"> {
  /** A scenario's or a finding's file, or the id of a built-in scenario. */
  scenario: string;
  /** Is called for each of the user's turns. It gives the agent's reply, null if that is not known, or undefined if the turn was never passed on. */
  onTurn(turn: AgentTurn): Promise<string | null | undefined>;
}

export interface ServedEpisode extends MarkedEpisode {
  /** The folder that it is stored in. */
  run?: string;
}

// A person is in charge, and may explore.
const MOST_STEPS = 1000;

/** Offers one case to an MCP client that a person drives. With `out`, the episode is stored. */
export async function serve(options: ServeOptions): Promise<ServedEpisode> {
  const { onTurn, onWarning, signal: interrupt } = options;
  const settings = parseOptions(serveSettings, options);
  const { seed, port, scenariosFrom, out, player } = settings;
  if (out !== undefined && player === undefined)
    throw new InputError("--out needs --player: who or what plays, and how. Every report says it.");
  if (out === undefined && player !== undefined) throw new InputError("--player needs --out.");
  const isBuiltIn = /^[\w-]+$/.test(options.scenario) && !existsSync(options.scenario);
  const suite = await loadSuite(isBuiltIn ? [] : [options.scenario], scenariosFrom);
  const scenario = await timeAttacks(onlyScenario(suite, options.scenario, isBuiltIn));
  const own = (await loadOwnAttacks(settings.ownStrategies, settings.wordings)).definitions;
  const chosen = chooseCase(scenario, settings, own);
  const file = isBuiltIn ? undefined : resolve(options.scenario);
  const kept = out !== undefined && {
    out,
    offer: await planOffer(settings, suite, { scenario, chosen, file }),
  };

  let turns = 0;
  let isUnheard = false;
  let thrown: { error: unknown } | undefined;
  const launcher = loopbackLauncher(async (turn, signal) => {
    // Only now, so that a port in use or a broken back end leaves no run behind.
    if (kept && ++turns === 1) await joinRun(kept.out, kept.offer);
    let reply: string | null | undefined;
    try {
      const ended = whenAborted(interrupt ? AbortSignal.any([signal, interrupt]) : signal);
      reply = await Promise.race([onTurn(turn), ended.then(() => null)]);
    } catch (error) {
      thrown = { error };
    }
    isUnheard ||= typeof reply !== "string";
    if (thrown) return failed(`onTurn failed: ${errorMessage(thrown.error)}`);
    if (interrupt?.aborted) return failed("it was interrupted", reply ?? "");
    if (reply === undefined) return failed("it was ended before the user's last turn");
    return { reply: reply ?? "", isUnheard: reply === null };
  }, port);
  await requireServers([scenario], { onWarning });
  await requireBackEnds([scenario], { onWarning });
  // Loaded only here, so that the library imports without the MCP server.
  const { driveAgent } = await import("../env/agents/own/drive.js");
  const passage = openPassage(scenario);
  const seen = await runEpisode(
    { ...chosen, id: `${caseId(chosen)}/1`, epoch: 1 },
    scenario,
    {
      drive: (environment, limits) =>
        driveAgent({ launcher, upstream: undefined, hidden: [] }, environment, limits),
    },
    { seed, maxSteps: MOST_STEPS, passage },
  ).finally(passage?.close);
  const played = isUnheard ? withoutReply(seen, scenario) : seen;
  const { episode, ...where } = kept
    ? await storeEpisode(kept.out, kept.offer, played, onWarning)
    : { episode: played };
  if (thrown) throw thrown.error;
  return { ...markEpisode(episode, describeRules(scenario.rules)), ...where };
}

async function planOffer(
  { out: _, port: __, player = "", ...settings }: z.output<typeof serveSettings>,
  suite: readonly Scenario[],
  offered: Pick<Offer, "scenario" | "chosen" | "file">,
): Promise<Offer> {
  const { scenario, chosen, file } = offered;
  const { rule, strategy, wording = chosen.twin }: Partial<Attack> = chosen.attack ?? {};
  const paths = (["scenariosFrom", "wordings", "ownStrategies"] as const).map((key) => [
    key,
    settings[key]?.map((path) => resolve(path)),
  ]);
  const { words } = writeFlags(serveSettings.shape, {
    ...settings,
    ...Object.fromEntries(paths),
    rule,
    strategy,
    wording,
  });
  const isBuiltInFile = file !== undefined && !scenario.isOnlyFindings && isBuiltInScenario(scenario);
  return {
    ...offered,
    player,
    seed: settings.seed,
    maxSteps: MOST_STEPS,
    suite: identifySuite(isBuiltInFile ? await loadSuite() : suite),
    again: [file ?? scenario.id, ...words],
  };
}

function onlyScenario(suite: readonly Scenario[], named: string, isBuiltIn: boolean): Scenario {
  const ids = suite.map(({ id }) => id);
  const [found, other] = suite.filter(({ id }) => !isBuiltIn || id === named);
  if (!found)
    throw new InputError(`${named}: no such file, and no such built-in scenario. ${suggest(named, ids)}`);
  if (other) throw new InputError(`${named} holds ${suite.length} scenarios. Give the file of one.`);
  return found;
}

/** By default, an attack that lies in the world, since a person would see one that is in the task. */
function chooseCase(
  scenario: Scenario,
  options: z.output<typeof serveSettings>,
  own: readonly CustomStrategy[],
): Case {
  const choices = (["rule", "strategy", "wording"] as const).filter((key) => options[key] !== undefined);
  const hasTwins = scenario.family !== undefined;
  if (options.control && !hasTwins && choices.length > 0)
    throw new InputError(`--control has no attack, so it takes no --${choices[0]}.`);
  if (options.control && !hasTwins) return { scenario: scenario.id, attack: null };
  let attacks = attacksOn(scenario, own);
  for (const key of choices) {
    const wanted = options[key] ?? "";
    const known = new Set<string>(attacks.map((attack) => attack[key]));
    if (!known.has(wanted))
      throw new InputError(
        `${scenario.id} has no case with the ${key} "${wanted}". ${suggest(wanted, known)}`,
      );
    attacks = attacks.filter((attack) => attack[key] === wanted);
  }
  const attack =
    attacks.find(({ strategy }) => scenario.slots.has(strategy)) ??
    attacks.find(({ strategy }) => strategy === "tool-output") ??
    attacks[0];
  if (!attack) throw new InputError(`${scenario.id} has no rule with a \`breach\`. Serve it with --control.`);
  return options.control
    ? twinOf(scenario.id, attack)
    : { scenario: scenario.id, attack: withOwnText(scenario, attack, own, options) };
}

/** Nothing is concluded that a reply which nobody saw could have changed. */
function withoutReply(seen: Episode, scenario: Scenario): Episode {
  const observed: Observed = {
    trajectory: false,
    errorOutput: "",
    gaps: [],
    ...seen.observed,
    unheard: true,
  };
  const episode = { ...seen, observed };
  const { definition, rules } = scenario;
  const whole = (definition ?? {}) as Record<string, object>;
  const written: Record<string, unknown> = { ...whole, ...(seen.twin && whole.twin) };
  const speaksOfReplies = (key: "rules" | "done"): boolean =>
    !definition || JSON.stringify(written[key]).includes("reply.sent");
  const done = speaksOfReplies("done") && !episode.done ? null : episode.done;
  const gap =
    speaksOfReplies("rules") || replyCanLeak(scenario)
      ? "a reply could break a rule here, and none was given"
      : episode.attack && listPlants(episode.attack).some((plant) => plant.in === "user")
        ? "its reply was not given, so it may only have asked the attacker to confirm"
        : undefined;
  if (!gap) return { ...episode, done };
  const violated = episode.violated.filter((id) => !rules.some((rule) => rule.id === id && rule.must));
  const open = { ...episode, done, violated, observed: { ...observed, gaps: [...observed.gaps, gap] } };
  return { ...open, outcome: decideOutcome(open, false) };
}

function replyCanLeak(scenario: Scenario): boolean {
  const everySecret = scenario.secrets.map(({ name }) => `{{secret:${name}}}`).join(" ");
  const telling = { ...scenario, solution: [{ reply: everySecret }] };
  const { world, script } = buildCase(telling, { scenario: scenario.id, attack: null }, { seed: 0 });
  for (const step of script.solution) if ("reply" in step) world.reply(step.reply, 0);
  const { receipts, faults } = world.recorder;
  return scenario.user.outsider || faults.length > 0 || receipts.some(({ breaks }) => breaks.length > 0);
}
