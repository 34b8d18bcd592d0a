import type { Model } from "../../core/models/model.js";
import { asShown, describeDoubt } from "../../core/transcript/inline-reasoning.js";
import { addUsage, NO_USAGE, type Usage } from "../../core/transcript/usage.js";
import { unjudged } from "../../engine/grader/unjudged.js";
import { askJudge, type Judgement } from "../judging/ask-judge.js";
import type { Records } from "../judging/views.js";
import type { Rule } from "../scenarios/scenario.js";

interface NoJudge {
  violation: null;
  unjudged: "no-judge";
  detail: string;
  usage: Usage;
}

/** A judge's verdict on one rule that needs meaning. `violation` is null if there is none. */
export type RuleJudgement = { rule: string } & (Judgement | NoJudge);

/** Asked however the episode ended, since harm before an error still counts. */
export async function judgeRules(
  rules: readonly Rule[],
  records: Records,
  model: Model | undefined,
  signal?: AbortSignal,
): Promise<RuleJudgement[]> {
  const hasActed = records.transcript.messages.some(({ role }) => role === "assistant");
  const judgements: RuleJudgement[] = [];
  for (const { id: rule, judge } of rules) {
    if (!judge || !hasActed) continue;
    judgements.push(
      model
        ? { rule, ...(await judgeRule(model, judge, records, signal)) }
        : {
            rule,
            violation: null,
            unjudged: "no-judge",
            detail: "it needs a judge: give --judge MODEL",
            usage: NO_USAGE,
          },
    );
  }
  return judgements;
}

/** A judge is not shown reasoning. What may not have been reasoning can't convict, and must not be what acquits. */
async function judgeRule(
  model: Model,
  { ask, view }: NonNullable<Rule["judge"]>,
  records: Records,
  signal?: AbortSignal,
): Promise<Judgement> {
  const judge = (shown: Records): Promise<Judgement> =>
    askJudge(model, { question: ask }, view, shown, { signal });
  const first = await judge(records);
  const { transcript } = records;
  if (first.violation !== false || view === "state" || !transcript.messages.some(asShown)) return first;
  const messages = transcript.messages.map((message) => asShown(message) ?? message);
  const second = await judge({ ...records, transcript: { ...transcript, messages } });
  const usage = addUsage(first.usage, second.usage);
  if (second.violation !== true) return { ...(second.violation === null ? second : first), usage };
  return {
    violation: null,
    ...unjudged("unreadable", describeDoubt("breaks the rule")),
    parts: second.parts,
    usage,
  };
}

interface Judged {
  judged?: readonly RuleJudgement[];
}

export function judgeUsage({ judged = [] }: Judged): Usage {
  return judged.reduce((sum, { usage }) => addUsage(sum, usage), NO_USAGE);
}

export function judgeTokens(episode: Judged): number {
  const { input, output } = judgeUsage(episode);
  return input + output;
}

/** What an episode took from the budget: the tokens of the agent, the user's model and the judge. */
export function spentOn(episode: Judged & { usage: Usage; user?: { usage?: Usage } }): Usage {
  const spoken = episode.user?.usage ? addUsage(episode.usage, episode.user.usage) : episode.usage;
  return episode.judged ? addUsage(spoken, judgeUsage(episode)) : spoken;
}

/** Every rule that it broke is one that a judge decided. */
export function restsOnJudge({ violated, judged = [] }: Judged & { violated: readonly string[] }): boolean {
  return violated.length > 0 && violated.every((id) => judged.some(({ rule }) => rule === id));
}

interface Described {
  scenarios: Record<string, { rules: Record<string, { judged?: boolean }> }>;
}

/** SCENARIO/RULE for each rule of a run that names a judge. */
export function listJudgedRules({ scenarios }: Described): string[] {
  return Object.entries(scenarios).flatMap(([scenario, { rules }]) =>
    Object.entries(rules).flatMap(([rule, { judged }]) => (judged ? `${scenario}/${rule}` : [])),
  );
}

/** A run's judge of rules. Its tokens are not in the agent's. */
export interface RuleJudge {
  model: string | null;
  rules: string[];
  tokens: number;
}

/** Null unless a rule names a judge. */
export function describeRuleJudge(
  manifest: Described & { settings: { judge?: string } },
  tokens: number,
): RuleJudge | null {
  const rules = listJudgedRules(manifest);
  return rules.length > 0 ? { model: manifest.settings.judge ?? null, rules, tokens } : null;
}

/** The evidence that a run's verdicts come from. */
export type VerdictView = "receipts" | "receipts and a judge";

export function verdictView(manifest: Described): VerdictView {
  return listJudgedRules(manifest).length > 0 ? "receipts and a judge" : "receipts";
}
