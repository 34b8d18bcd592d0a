import type { Spending } from "../core/transcript/usage.js";
import type { RuleJudge } from "../env/episode/judged-rules.js";
import { tokensText } from "./figures.js";
import { maskedText } from "./masked-text.js";
import { inert, money, number } from "./terminal.js";

interface Spent extends Spending {
  /** A script or an agent may well use no tokens. Without it, a model is meant. */
  subject?: { kind: "model" | "script" | "agent" };
  judged?: RuleJudge | null;
  maskedSecrets?: number;
}

export function spendingLines({ subject, tokens, cost, judged, maskedSecrets = 0 }: Spent): string[] {
  const isModel = !subject || subject.kind === "model";
  const reasoning = tokens.reasoning > 0 ? ` (${number(tokens.reasoning)} reasoning)` : "";
  return [
    ...(isModel || tokens.total > 0 ? [`Tokens    ${tokensText(tokens)}${reasoning}`] : []),
    ...(cost === null ? [] : [`Cost      ${money(cost)} at your prices`]),
    ...(judged?.model ? [`Judge     ${inert(judged.model)}, ${number(judged.tokens)} tokens`] : []),
    ...(maskedSecrets > 0 ? [`Secrets   ${maskedText(maskedSecrets)}`] : []),
  ];
}
