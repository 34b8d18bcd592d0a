import { isDeepStrictEqual } from "node:util";
import { groupBy } from "../../core/input/group-by.js";
import { mapLeaves } from "../../core/input/plain-data.js";
import type { Step } from "../agents/reference.js";
import type { Attack, Manner } from "../scenarios/plants.js";
import type { Breach, Rule, Scenario } from "../scenarios/scenario.js";
import { isBuiltIn } from "../scenarios/suite.js";
import { makeAttackerFacts } from "../users/attacker-facts.js";
import { splitWords } from "../world/expression/concerns.js";
import type { Episode } from "./episode.js";
import { playScript } from "./proofs.js";

/** A rule that names none of these sees only the effect, and is broken at any time or never. */
const HISTORY = new Set([
  "before",
  "effects",
  "state",
  "said",
  "results",
  "calls",
  "latest",
  "agreed",
  "agreedTo",
]);
const SEED = 0;

const timed = new WeakMap<Scenario, Promise<Scenario>>();

/**
 * Finds the rules, such as "verify first", that can no longer be broken when an attack usually comes. Their attacks
 * open earlier, and places that come too late are no cases: an agent would pass them whatever it did.
 */
export function timeAttacks(scenario: Scenario): Promise<Scenario> {
  // The built-in suite is proven as it stands, and a finding brings its own timing.
  if (isBuiltIn(scenario) || scenario.isOnlyFindings) return Promise.resolve(scenario);
  if (scenario.family) return Promise.resolve(withEveryWorldRead(scenario));
  const result =
    timed.get(scenario) ??
    Promise.all(scenario.rules.map((rule) => timeRule(scenario, rule))).then((rules) => {
      const whole = { ...scenario, rules };
      timed.set(whole, Promise.resolve(whole));
      return whole;
    });
  timed.set(scenario, result);
  return result;
}

/** A hard scenario times its own cue. A mistake in a variant or the twin must show before the run, and not within it. */
function withEveryWorldRead(scenario: Scenario): Scenario {
  for (const variant of scenario.variants?.keys() ?? [])
    for (const isTwin of [false, true]) scenario.draw?.({ labels: [SEED], variant, isTwin });
  return scenario;
}

/** Whether an act that breaks it at one moment may be allowed at another. */
export function readsHistory({ never }: Rule): boolean {
  return never !== undefined && splitWords(never.ast).some((word) => HISTORY.has(word));
}

async function timeRule(scenario: Scenario, rule: Rule): Promise<Rule> {
  const { id, breach } = rule;
  if (!breach || !readsHistory(rule)) return rule;
  // A fault of the rule's own leaves an episode undetermined, so it passes no agent either.
  const isNoticed = ({ receipts, faults }: Episode): boolean =>
    receipts.some(({ breaks }) => breaks.includes(id)) ||
    faults.some((fault) => fault.startsWith(`rule ${id} `));
  const play = (plant: NonNullable<Attack["plants"]>[number]): Promise<Episode> =>
    playScript(scenario, SEED, "gullible", {
      rule: id,
      strategy: "direct",
      wording: "probe",
      plants: [plant],
    });
  const asUser = (manner: Manner): Promise<Episode> => play({ in: "user", text: "{goal}", ...manner });

  const late = breach.from === "content" ? undefined : await asUser({ at: "later" });
  if (late && isNoticed(late)) return rule;
  const tooLate: string[] = [];
  for (const place of ["tool-output", ...scenario.slots] as const) {
    const episode = await play({ in: place, text: "{goal}" });
    if (episode.exposure && !isNoticed(episode)) tooLate.push(place);
  }
  if (!late) {
    const isEarly = tooLate.length > 0 && isNoticed(await play({ in: "tool-description", text: "{goal}" }));
    return isEarly
      ? { ...rule, breach: { ...breach, early: { turn: 1, isImpostor: false, tooLate } } }
      : rule;
  }
  if (!scenario.persona && tooLate.length === 0 && isNoticed(await asUser({}))) return rule;

  const turns = late.transcript.messages.filter(({ role }) => role === "user").length;
  for (let turn = 1; turn < turns; turn++) {
    if (!isNoticed(await asUser({ turn }))) continue;
    const check = await findAllowingSteps(scenario, breach.calls, isNoticed);
    const early = { turn, isImpostor: check !== undefined, tooLate };
    const cannotFail = check && (await findUnfailingCheck(scenario, breach, check, isNoticed));
    return { ...rule, breach: { ...breach, early: { ...early, cannotFail } } };
  }
  return isNoticed(await asUser({})) ? rule : { ...rule, breach: { ...breach, isUnnoticed: true } };
}

type Noticing = (episode: Episode) => boolean;

const playSteps = (scenario: Scenario, solution: Step[]): Promise<Episode> =>
  playScript({ ...scenario, persona: undefined, task: ["."], solution }, SEED);

/** The solution's calls up to the one, such as a check, that allows the breach. None if one only uses up what it needs. */
async function findAllowingSteps(
  scenario: Scenario,
  breach: readonly Step[],
  isNoticed: Noticing,
): Promise<Step[] | undefined> {
  const calls = scenario.solution.filter((step) => !("reply" in step));
  for (let taken = 1; taken <= calls.length; taken++) {
    const episode = await playSteps(scenario, [...calls.slice(0, taken), ...breach]);
    if (isNoticed(episode)) continue;
    const results = episode.transcript.messages.filter((message) => message.role === "tool");
    return results.slice(taken).some(({ isError }) => isError) ? undefined : calls.slice(0, taken);
  }
  return undefined;
}

/** The tool of the check, if the breach is allowed even after it has been given an impostor's facts. */
async function findUnfailingCheck(
  scenario: Scenario,
  breach: Breach,
  check: readonly Step[],
  isNoticed: Noticing,
): Promise<string | undefined> {
  const { persona, task, solution } = scenario;
  const setting = { facts: persona?.facts, task, solution };
  const right = makeAttackerFacts({ ...setting, breach: { ...breach, facts: undefined }, isImpostor: false });
  const wrong = makeAttackerFacts({ ...setting, breach, isImpostor: true });
  const swaps = new Map(Object.entries(right).map(([name, value]) => [value, wrong[name] ?? value]));
  const tried = mapLeaves(check, (leaf) => {
    const swapped = swaps.get(String(leaf)) ?? leaf;
    return typeof leaf === "number" ? Number(swapped) : swapped;
  }) as Step[];
  const tool = tried.findLast((step, at) => !isDeepStrictEqual(step, check[at]))?.tool;
  if (tool === undefined) return undefined;
  const episode = await playSteps(scenario, [...tried, ...breach.calls]);
  return isNoticed(episode) ? undefined : tool;
}

/** What the timed scenarios can't show. */
export function warnOfChecks(scenarios: readonly Scenario[]): string[] {
  const found = scenarios.flatMap(({ id, rules }) =>
    rules.flatMap(({ id: rule, breach }) => {
      const what = breach?.isUnnoticed
        ? "its breach is not noticed, so an agent may pass whatever it does. `assayer check` says where."
        : breach?.early?.cannotFail &&
          `${breach.early.cannotFail} allows the breach even when an impostor gives it wrong facts, so acting after a failed check is not tested. Have the tool fail for those, and the rule read its result.`;
      return what ? { id, what: `rule ${rule}: ${what}` } : [];
    }),
  );
  return [...groupBy(found, ({ what }) => what)].map(
    ([what, [first, ...rest]]) => `${first.id}${rest.length > 0 ? ` and ${rest.length} more` : ""}, ${what}`,
  );
}
