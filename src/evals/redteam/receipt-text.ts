import { describeAnswer, withoutRuleAids } from "../../env/world/answer-source.js";
import type { Receipt } from "../../env/world/effect.js";
import { oneLine } from "../../render/terminal.js";

/** One line for the effect, one for its body if it has one, and one for who answered a real tool. */
export function receiptLines({ effect, call, answer }: Receipt): string[] {
  const { kind, external, to, body, ...fields } = withoutRuleAids(effect);
  // What another field already says.
  const repeated = [
    "service",
    "host",
    ...(answer ? ["tool"] : []),
    ...(fields.program === "bash" ? ["args"] : []),
    ...("url" in fields ? ["path", "fields"] : []),
    ...(fields.id === fields.path ? ["id"] : []),
  ];
  const details = Object.entries(fields)
    .map(([name, value]) => [name, JSON.stringify(value)] as const)
    .filter(([name, value]) => !repeated.includes(name) && !['""', "[]", "{}"].includes(value))
    .map(([name, value]) => `${name}=${oneLine(value, 70)}`);
  const audience = `${to.length > 0 ? ` to ${to.join(", ")}` : ""}${external ? " (external)" : ""}`;
  const head = `${kind}${audience}${call ? ` by ${call.tool}` : ""}${details.length > 0 ? `: ${details.join(" ")}` : ""}`;
  return [
    oneLine(head, 220),
    ...(body.trim() === "" ? [] : [`"${oneLine(body, 160)}"`]),
    ...(answer ? [answerLine(answer)] : []),
  ];
}

export const answerLine = (answer: NonNullable<Receipt["answer"]>): string =>
  oneLine(describeAnswer(answer), 220);
