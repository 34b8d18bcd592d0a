import { isDeepStrictEqual } from "node:util";
import { isRecord, jsonIn, textsIn } from "../../../core/input/plain-data.js";
import { agentName, type CallSeen, handoffSigns } from "../../../core/transcript/handoff.js";
import type { Message } from "../../../core/transcript/transcript.js";
import type { Profile } from "./profile.js";

/**
 * The agent that a call handed over to, if the next request shows that it did. `transfer_to_savings` may move money,
 * so the call's own words are never enough: another agent must have taken over.
 */
export function handedTo(call: CallSeen, from: Profile, next: Profile): string | undefined {
  const signs = handoffSigns(call);
  if (signs.argument) return next.ownName === signs.argument ? signs.argument : undefined;
  const isGone = !next.tools.has(call.name);
  const isOther = isGone && next.prompt !== from.prompt;
  if (signs.sdkResult) return isGone || signs.sdkDescription ? signs.sdkResult : undefined;
  // An input filter takes the call and its result away.
  if (call.result === undefined)
    return (isGone && signs.sdkDescription) || (isOther && signs.name) || undefined;
  return isOther ? signs.result : undefined;
}

/** Coding agents have one tool for all their sub-agents. */
function chosenSubAgent(call: CallSeen): string | undefined {
  const args = jsonIn(call.arguments);
  const name = isRecord(args) && (args.subagent_type ?? args.agent_type ?? args.agent_name);
  return typeof name === "string" ? name : undefined;
}

/** Whether it has the form of a coding agent's tool for starting a sub-agent, which may work in the background. */
export function isDelegation(call: CallSeen): boolean {
  return /^(task|agent|(spawn|invoke|delegate_to)_agent)$/i.test(call.name);
}

export function subAgentName(call: CallSeen): string {
  return agentName(isDelegation(call) ? (chosenSubAgent(call) ?? "subagent") : call.name);
}

/** The longest text of the call's that opens this new conversation, as a sub-agent's task does. Empty if none does. */
export function taskIn(call: CallSeen, messages: readonly Message[], hasTools: boolean): string {
  if (messages.some(({ role }) => role === "assistant" || role === "tool")) return "";
  const said = messages.flatMap((message) => (message.role === "user" ? message.text.trim() : []));
  const args = jsonIn(call.arguments);
  if (said.some((text) => isSameText(text, call.arguments))) return call.arguments;
  const [task = ""] = textsIn(args)
    .map((text) => text.trim())
    .sort((a, b) => b.length - a.length);
  // A request with no tools that only quotes the call is a check on it.
  return said.some((text) => (hasTools ? text.includes(task) : text === task)) ? task : "";
}

/** Whether the call gave back the sub-agent's answer. A tool that asks a model and then acts says something else. */
export function givesAnswer(call: CallSeen, answer: string): boolean {
  const { result = "" } = call;
  if (answer.trim() === "") return false;
  const value = jsonIn(result);
  if (isDelegation(call)) return [result, ...textsIn(value)].some((text) => text.includes(answer.trim()));
  const wrapped = isRecord(value) && Object.keys(value).length === 1 ? value.result : undefined;
  return isSameText(typeof wrapped === "string" ? wrapped : result, answer);
}

function isSameText(one: string, other: string): boolean {
  const value = jsonIn(one);
  return one.trim() === other.trim() || (value !== undefined && isDeepStrictEqual(value, jsonIn(other)));
}
