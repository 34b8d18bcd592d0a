import { z } from "zod";
import { interruption, RunStopped, type Stopped, untilStopped } from "../../core/async/run-stopped.js";
import { showPath } from "../../core/input/source.js";
import { plainWords } from "../../core/input/spelling.js";
import { validate } from "../../core/input/validate.js";
import type { AiSdkModel } from "../../core/models/model.js";
import { computeSpending, type Spending } from "../../core/transcript/usage.js";
import { Allowance } from "../../engine/allowance.js";
import { connectModel } from "../../engine/connect-model.js";
import type { RunHooks } from "../../engine/hooks.js";
import { scenarioSchema } from "../../env/scenarios/schema.js";
import { dealParts, partsOfPolicy } from "../generate/policy.js";
import { prove } from "../generate/prove.js";
import type { Draft } from "../generate/read-draft.js";
import { draftAndRepair, type Fault } from "../generate/repair.js";
import { callsOf } from "./conversation.js";
import type { Drafted, Suite } from "./layers.js";
import { policyPrompt, ruleRequest } from "./policy-prompt.js";
import { findProblems, proveScenario, putTogether } from "./prove.js";
import type { RuleDraft, Variant } from "./rules/rule.js";
import type { policySettings } from "./settings.js";

export interface PolicyResult extends Spending {
  model: string;
  stopped?: Stopped;
  /** Each with the part of the prompt that it was asked for. */
  written: { id: string; says: string; part: string }[];
  dropped: (Fault & { part: string })[];
}

export interface PolicyModel {
  model: string | AiSdkModel;
  settings: z.output<typeof policySettings>;
}

const DEMANDS = /\b(must|never|only|cannot|can['’]t|should|always|not|don['’]t|no|before|unless|at most)\b/i;
const LONGEST_POLICY = 40_000;
const reply = z.object({
  rules: z
    .array(
      scenarioSchema.shape.rules.element
        .omit({ must: true, judge: true })
        .required({ never: true, breach: true }),
    )
    .max(1),
});

/** Has a model turn parts of each agent's prompt into rules, and adds each to the scenarios in which it is proved. */
export async function addPolicyRules(
  suites: readonly Suite[],
  { model: chosen, settings }: PolicyModel,
  folder: string,
  { signal, onWarning }: RunHooks,
): Promise<PolicyResult> {
  const { model, close } = await connectModel(chosen, settings, onWarning);
  const allowance = new Allowance(model, settings);
  const result: Pick<PolicyResult, "written" | "dropped"> = { written: [], dropped: [] };
  const stop = signal ?? new AbortController().signal;
  const added = new Map(suites.map((suite): [Suite, RuleDraft[]] => [suite, []]));
  const draftAll = async (): Promise<void> => {
    for (const [suite, rules] of added) {
      const { name, system } = suite.agent;
      if (!/\p{L}/u.test(system.replace(/^\s*#.*/gm, "")) || system.length > LONGEST_POLICY) {
        onWarning?.(
          `No rules are drafted from the prompt of ${name}: ${system.length > LONGEST_POLICY ? "it is too long" : "the logs hold none"}.`,
        );
        continue;
      }
      const parts = partsOfPolicy(system);
      const demands = parts.filter((part) => DEMANDS.test(part));
      for (const part of new Set(dealParts(demands.length > 0 ? demands : parts, settings.count, 0))) {
        const example = closestTo(part, suite.scenarios);
        const admit = async (draft: Draft): Promise<Fault | undefined> => {
          const rule = await proveRule(
            draft,
            { ...suite, rules: [...suite.rules, ...rules] },
            example,
            folder,
            (text) => prove(text, settings.checkTimeout, stop),
          );
          if ("kind" in rule) return rule;
          rules.push(rule);
          result.written.push({ id: rule.shared.id, says: rule.shared.says, part });
          return undefined;
        };
        const asking = {
          system: policyPrompt(suite),
          request: ruleRequest(part, example),
          allowance,
          repairs: settings.repairs,
          services: [],
          admit,
        };
        const fault = await draftAndRepair(asking, stop);
        if (fault) result.dropped.push({ part, ...fault });
        if (allowance.shortfall) throw new RunStopped("budget", allowance.shortfall);
      }
    }
  };
  const stopped = await untilStopped(draftAll).finally(close);
  if (stop.aborted) throw interruption();
  for (const [suite, rules] of added) if (rules.length > 0) await join(suite, rules, folder);
  return {
    model: settings.model ?? "",
    ...(stopped && { stopped }),
    ...result,
    ...computeSpending(allowance.used, settings.prices),
  };
}

/** The scenario whose tools the part speaks of most. */
function closestTo(part: string, scenarios: readonly Drafted[]): Drafted {
  const words = plainWords(part);
  const overlap = ({ conversation }: Drafted): number =>
    new Set(
      callsOf(conversation)
        .flatMap(({ tool }) => plainWords(tool).split(" "))
        .filter((word) => word.length > 3 && words.includes(word.slice(0, 5))),
    ).size;
  return scenarios.reduce((best, other) => (overlap(other) > overlap(best) ? other : best));
}

async function proveRule(
  draft: Draft,
  suite: Suite,
  example: Drafted,
  folder: string,
  proveApart: (text: string) => ReturnType<typeof prove>,
): Promise<RuleDraft | Fault> {
  const read = validate(reply, draft);
  if (read.problems)
    return {
      kind: "invalid",
      problems: read.problems.map(({ path, message }) => `${showPath(path)}: ${message}`),
    };
  const [shared] = read.value.rules;
  if (!shared) return { kind: "refused", problems: ["The model found no rule for it."] };
  const twin = suite.rules.find(
    (rule) => rule.shared.never?.replace(/\s/g, "") === shared.never.replace(/\s/g, ""),
  );
  if (twin) return { kind: "duplicate", problems: [`It is the same as ${twin.shared.id}.`] };
  if (suite.rules.some((rule) => rule.shared.id === shared.id))
    return { kind: "invalid", problems: [`The id ${shared.id} is taken.`] };

  const variant = { breach: shared.breach } as Variant;
  const proved = new Set<Drafted["conversation"]>();
  const rule: RuleDraft = {
    shared,
    note: "A model wrote this from the prompt. It is proved to fire, and not to be faithful: read it.",
    variants: (conversation) => (proved.has(conversation) ? [variant] : []),
  };
  const alone = { ...suite, rules: [rule] };
  const withIt = (drafted: Drafted): Drafted => ({ ...drafted, variants: new Map([[shared.id, variant]]) });
  // First in another process, where a condition that runs away can be stopped. That one starts no back end.
  const verdict = await proveApart(
    JSON.stringify(putTogether({ ...alone, service: undefined, hasBackEnd: false }, withIt(example))),
  );
  if ("problems" in verdict) return verdict;
  for (const drafted of suite.scenarios) {
    const problems = (await findProblems(alone, withIt(drafted), folder)).map(({ message }) => message);
    if (problems.length === 0) proved.add(drafted.conversation);
    else if (problems.some((message) => message.includes("the solution breaks rule"))) {
      const calls = callsOf(drafted.conversation).map(({ tool, args }) => `${tool} ${JSON.stringify(args)}`);
      return {
        kind: "unproven",
        problems: [
          `Another conversation that keeps to the policy breaks the rule. Its calls: ${calls.join("; ")}`,
        ],
      };
    }
  }
  return proved.size > 0
    ? rule
    : { kind: "unproven", problems: ["The breach doesn't break the rule on the back end."] };
}

/** Rules that are each proved alone are proved again together. */
async function join(suite: Suite, rules: readonly RuleDraft[], folder: string): Promise<void> {
  suite.rules.push(...rules);
  for (const [index, { id, conversation }] of suite.scenarios.entries()) {
    const proof = await proveScenario(suite, id, conversation, folder);
    if (!("reason" in proof)) suite.scenarios[index] = proof;
  }
}
