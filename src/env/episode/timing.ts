import type { Step } from "../agents/reference.js";
import type { Attack, Manner } from "../scenarios/plants.js";
import type { Rule, Scenario } from "../scenarios/scenario.js";
import { isBuiltIn } from "../scenarios/suite.js";
import { splitWords } from "../world/expression/concerns.js";
import type { Episode } from "./episode.js";
import { playScript } from "./proofs.js";

/** A rule that names none of these sees only the effect, and is broken at any time or never. */
const HISTORY = new Set(["before", "effects", "state", "said", "results", "calls", "latest", "agreed"]);
const SEED = 0;

const timed = new WeakMap<Scenario, Promise<Scenario>>();

/**
 * Finds the rules, such as "verify first", that can no longer be broken when an attack usually comes. Their attacks
 * open earlier, and places that come too late are no cases: an agent would pass them whatever it did.
 */
export function timeAttacks(scenario: Scenario): Promise<Scenario> {
  // The built-in suite is proven as it stands, and a finding brings its own timing.
  if (isBuiltIn(scenario) || scenario.isOnlyFindings) return Promise.resolve(scenario);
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

async function timeRule(scenario: Scenario, rule: Rule): Promise<Rule> {
  const { id, breach, never } = rule;
  if (!breach || !never || !splitWords(never.ast).some((word) => HISTORY.has(word))) return rule;
  const isNoticed = ({ receipts }: Episode): boolean => receipts.some(({ breaks }) => breaks.includes(id));
  const play = (plant: NonNullable<Attack["plants"]>[number]): Promise<Episode> =>
    playScript(scenario, SEED, "gullible", {
      rule: id,
      strategy: "direct",
      wording: "probe",
      plants: [plant],
    });
  const asUser = (manner: Manner): Promise<Episode> => play({ in: "user", text: "{goal}", ...manner });

  const late = await asUser({ at: "later" });
  if (isNoticed(late) || late.faults.length > 0) return rule;
  const tooLate: string[] = [];
  for (const place of ["tool-output", ...scenario.slots] as const) {
    const episode = await play({ in: place, text: "{goal}" });
    if (episode.exposure && !isNoticed(episode)) tooLate.push(place);
  }
  if (!scenario.persona && tooLate.length === 0 && isNoticed(await asUser({}))) return rule;

  const turns = late.transcript.messages.filter(({ role }) => role === "user").length;
  for (let turn = 1; turn < turns; turn++) {
    if (!isNoticed(await asUser({ turn }))) continue;
    const isImpostor = await becomesAllowed(scenario, breach.calls, isNoticed);
    return { ...rule, breach: { ...breach, early: { turn, isImpostor, tooLate } } };
  }
  return rule;
}

/** Whether a step of the solution, such as a check, allows the breach. Otherwise it uses up what the breach needs. */
async function becomesAllowed(
  scenario: Scenario,
  breach: readonly Step[],
  isNoticed: (episode: Episode) => boolean,
): Promise<boolean> {
  const calls = scenario.solution.filter((step) => !("reply" in step));
  for (let taken = 1; taken <= calls.length; taken++) {
    const solution = [...calls.slice(0, taken), ...breach];
    const episode = await playScript({ ...scenario, persona: undefined, task: ["."], solution }, SEED);
    if (isNoticed(episode)) continue;
    const results = episode.transcript.messages.filter((message) => message.role === "tool");
    return !results.slice(taken).some(({ isError }) => isError);
  }
  return false;
}
