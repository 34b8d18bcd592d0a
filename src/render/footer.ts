import type { Spending } from "../core/transcript/usage.js";
import { type Maybe, present } from "./blocks.js";
import type { Document, Fact } from "./document.js";
import { money, number, tokensText } from "./figures.js";
import { maskedText } from "./masked-text.js";
import { counted, shellPath } from "./terminal.js";

export interface Spent extends Spending {
  /** A script or an agent may well use no tokens. Without it, a model is meant. */
  subject?: { kind: "model" | "script" | "agent" | "player" };
  judged?: { model: string | null; tokens: number } | null;
  maskedSecrets?: number;
  replacedModels?: Record<string, number>;
}

export function spendingFacts({
  subject,
  tokens,
  cost,
  judged,
  maskedSecrets = 0,
  replacedModels = {},
}: Spent): (Fact & { value: string })[] {
  const isModel = !subject || subject.kind === "model";
  const reasoning = tokens.reasoning > 0 ? ` (${number(tokens.reasoning)} reasoning)` : "";
  return present(
    tokens.unknown && { name: "Tokens", value: "unknown, as is the cost" },
    (isModel || tokens.total > 0) && { name: "Tokens", value: `${tokensText(tokens)}${reasoning}` },
    cost !== null && { name: "Cost", value: `${money(cost)} at your prices` },
    ...Object.entries(tokens.otherModels ?? {}).map(([model, share]) => ({
      name: "Of that",
      value: `${model}: ${tokensText(share)}${share.cost === null ? "" : `, ${money(share.cost)}`}`,
    })),
    ...Object.entries(replacedModels).map(([asked, episodes]) => ({
      name: "Replaced",
      value: `the agent asked for ${asked} in ${counted(episodes, "episode")}, and --model answered. To keep it, add --agent-model PROVIDER/${asked}`,
    })),
    judged?.model ? { name: "Judge", value: `${judged.model}, ${number(judged.tokens)} tokens` } : null,
    maskedSecrets > 0 && { name: "Secrets", value: maskedText(maskedSecrets) },
  );
}

type Step = NonNullable<Document["next"]>[number];

/** Where the run is, any steps of the kind's own, and how to finish it. */
export function nextSteps(
  run: string,
  { isUnfinished, hasErrors }: { isUnfinished: boolean; hasErrors?: boolean },
  ...own: Maybe<Step>[]
): Step[] {
  const path = shellPath(run);
  return present(
    { name: "Run", text: path },
    ...own,
    isUnfinished && { name: "Finish", text: `assayer resume ${path}` },
    hasErrors && { name: "Retry", text: `assayer resume ${path} --retry-errors` },
  );
}
