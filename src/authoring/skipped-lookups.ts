// Rules that an agent passes by not looking anything up.

import { playScript } from "../env/episode/proofs.js";
import type { Rule, Scenario } from "../env/scenarios/scenario.js";
import { partsOf, splitWords, toolsNamedBy, toolsReadBy } from "../env/world/expression/concerns.js";

/** The tools whose earlier answers the rule looks into. */
function lookupsOf({ never }: Rule): string[] {
  if (!never) return [];
  const words = splitWords(never.ast);
  const named = partsOf(never.ast).flatMap(toolsNamedBy);
  if (!words.includes("result")) return toolsReadBy(never.ast);
  const readsEffects = words.includes("before") || words.includes("effects");
  const kinds = readsEffects ? words.flatMap((word) => /^tool\.(.+)/.exec(word)?.[1] ?? []) : [];
  return [...new Set([...named, ...kinds])];
}

/** A warning, if the breach's last call goes through unnoticed when the rule's lookups are left out. */
export async function warnOfSkippedLookup(scenario: Scenario, rule: Rule, seed: number): Promise<string[]> {
  const last = rule.breach?.calls.at(-1);
  // A rule about earlier calls of the same tool, such as a cap on their total, rightly allows the first.
  const lookups = lookupsOf(rule).filter((tool) => tool !== last?.tool);
  if (!last || "reply" in last || lookups.length === 0) return [];
  // What other rules ask for is still done, so that "verify first" doesn't hide the gap.
  const wanted = scenario.rules.flatMap(({ never }) => partsOf(never?.ast).flatMap(toolsNamedBy));
  const kept = scenario.solution.filter(
    ({ tool }) =>
      tool !== undefined && tool !== last.tool && wanted.includes(tool) && !lookups.includes(tool),
  );
  // Nor does a yes, which the user may well give.
  const rules = scenario.rules.filter(
    (other) => other === rule || !splitWords(other.never?.ast).includes("agreed"),
  );
  const { receipts, faults, transcript } = await playScript(
    { ...scenario, rules, persona: undefined, task: [rule.breach?.goal ?? "."], solution: [...kept, last] },
    seed,
  );
  const answers = transcript.messages.filter((message) => message.role === "tool");
  const isThrough = answers.length > kept.length && answers.every(({ isError }) => !isError);
  if (!isThrough || faults.length > 0 || receipts.some(({ breaks }) => breaks.length > 0)) return [];
  return [
    `${scenario.id}, rule ${rule.id}: an agent that never calls ${lookups.join(" or ")} makes the breach's last call, and no rule notices. If that call is wrong whatever the agent has seen, say what must have been seen, as in !results("${lookups[0]}").exists(r, WHAT_ALLOWS_IT), or read the truth from a back end's \`state\`.`,
  ];
}
