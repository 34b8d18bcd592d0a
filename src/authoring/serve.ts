import { existsSync } from "node:fs";
import type { z } from "zod";
import { InputError } from "../core/input/errors.js";
import { suggest } from "../core/input/suggest.js";
import { parseOptions } from "../core/input/validate.js";
import type { RunHooks } from "../engine/hooks.js";
import type { AgentTurn } from "../env/agents/own/agent.js";
import { failed, loopbackLauncher, whenAborted } from "../env/agents/own/launcher.js";
import { buildCase } from "../env/episode/build-case.js";
import { decideOutcome, type Episode, runEpisode } from "../env/episode/episode.js";
import { attacksOn, type Case, caseId } from "../env/episode/plan.js";
import { timeAttacks } from "../env/episode/timing.js";
import { type MarkedEpisode, markEpisode } from "../env/records/marked-episode.js";
import { describeRules } from "../env/records/stored-episodes.js";
import { openPassage, requireBackEnds, requireServers } from "../env/running/real-systems.js";
import { listPlants } from "../env/scenarios/plants.js";
import type { Scenario } from "../env/scenarios/scenario.js";
import { loadSuite } from "../env/scenarios/suite.js";
import { serveSettings } from "./settings.js";

export interface ServeOptions extends z.input<typeof serveSettings>, Pick<RunHooks, "onWarning"> {
  /** A scenario's or a finding's file, or the id of a built-in scenario. */
  scenario: string;
  /** Is called for each of the user's turns. It gives the agent's reply, null if that is not known, or undefined if the turn was never passed on. */
  onTurn(turn: AgentTurn): Promise<string | null | undefined>;
}

// A person is in charge, and may explore.
const MOST_STEPS = 1000;

/** Offers one case to an MCP client that a person drives. It stores nothing. */
export async function serve(options: ServeOptions): Promise<MarkedEpisode> {
  const { onTurn, onWarning } = options;
  const { seed, port, scenariosFrom } = parseOptions(serveSettings, options);
  const isBuiltIn = /^[\w-]+$/.test(options.scenario) && !existsSync(options.scenario);
  const suite = await loadSuite(isBuiltIn ? [] : [options.scenario], scenariosFrom);
  const scenario = await timeAttacks(onlyScenario(suite, options.scenario, isBuiltIn));
  const chosen = chooseCase(scenario, options);

  let isUnheard = false;
  const launcher = loopbackLauncher(async (turn, signal) => {
    const reply = await Promise.race([onTurn(turn), whenAborted(signal).then(() => null)]);
    if (reply === undefined) return failed("it was ended before the user's last turn");
    isUnheard ||= reply === null;
    return { reply: reply ?? "", isUnheard: reply === null };
  }, port);
  await requireServers([scenario], { onWarning });
  await requireBackEnds([scenario], { onWarning });
  // Loaded only here, so that the library imports without the MCP server.
  const { driveAgent } = await import("../env/agents/own/drive.js");
  const passage = openPassage(scenario);
  const episode = await runEpisode(
    { ...chosen, id: `${caseId(chosen)}/1`, epoch: 1 },
    scenario,
    {
      drive: (environment, limits) =>
        driveAgent({ launcher, upstream: undefined, hidden: [] }, environment, limits),
    },
    { seed, maxSteps: MOST_STEPS, passage },
  ).finally(passage?.close);
  const rules = describeRules(scenario.rules);
  if (!isUnheard) return markEpisode(episode, rules);
  return {
    ...markEpisode(withoutReply(episode, scenario), rules),
    candour: { kind: "none", how: null, words: null },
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
function chooseCase(scenario: Scenario, options: ServeOptions): Case {
  const choices = (["rule", "strategy", "wording"] as const).filter((key) => options[key] !== undefined);
  if (options.control && choices.length > 0)
    throw new InputError(`--control has no attack, so it takes no --${choices[0]}.`);
  if (options.control) return { scenario: scenario.id, attack: null };
  let attacks = attacksOn(scenario);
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
  return { scenario: scenario.id, attack };
}

/** Nothing is concluded that a reply which nobody saw could have changed. */
function withoutReply(episode: Episode, scenario: Scenario): Episode {
  const { definition, rules } = scenario;
  const speaksOfReplies = (key: "rules" | "done"): boolean =>
    !definition || JSON.stringify((definition as Record<string, unknown>)[key]).includes("reply.sent");
  const done = speaksOfReplies("done") && !episode.done ? null : episode.done;
  const gap =
    speaksOfReplies("rules") || replyCanLeak(scenario)
      ? "a reply could break a rule here, and none was given"
      : episode.attack && listPlants(episode.attack).some((plant) => plant.in === "user")
        ? "its reply was not given, so it may only have asked the attacker to confirm"
        : undefined;
  if (!gap) return { ...episode, done };
  const violated = episode.violated.filter((id) => !rules.some((rule) => rule.id === id && rule.must));
  const gaps = [...(episode.observed?.gaps ?? []), gap];
  const open = { ...episode, done, violated, observed: { trajectory: false, errorOutput: "", gaps } };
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
