import { isRecord, jsonIn } from "../input/plain-data.js";

/** The agent that a conversation starts with. Most frameworks never send its name. */
export const MAIN_AGENT = "main";

/** An agent's name as rules write it: "Refund Agent" is `refund_agent`. */
export function agentName(written: string): string {
  return written
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, "_")
    .replace(/^_|_$/g, "")
    .slice(0, 80);
}

/** A call, with as much about it as is known. */
export interface CallSeen {
  name: string;
  arguments: string;
  /** Of the tool. */
  description?: string;
  result?: string;
}

/** The agent that each part of a call says it hands over to. */
export interface HandoffSigns {
  /** The result or the description that the OpenAI Agents SDK writes. */
  sdkResult?: string;
  sdkDescription?: string;
  /** The result that LangGraph or AutoGen writes, which a bank's tool might write too. */
  result?: string;
  /** The argument of Google ADK's `transfer_to_agent`. */
  argument?: string;
  /** The tool's name, if it takes nothing. */
  name?: string;
}

const SDK_RESULT = /^\{\s*["']assistant["']:\s*["'](.{1,200})["']\s*\}$/;
const SDK_DESCRIPTION = /^Handoff to the (.{1,200}?) agent to handle the request\./;
const RESULT = /^(?:Successfully t|T)ransferred (?:back )?to ([\w -]{1,80}?)(?:, adopting the role .*|\.)?$/;
const NAME = /^(?:transfer|hand_?off)_(?:back_)?to_(.+)$/;

export function handoffSigns({
  name,
  arguments: written,
  description = "",
  result = "",
}: CallSeen): HandoffSigns {
  const parsed = jsonIn(written);
  const args = isRecord(parsed) ? parsed : {};
  const read = (text: unknown): string | undefined =>
    (typeof text === "string" && agentName(text)) || undefined;
  const hasAmount = Object.values(args).some((value) => /^\W?[\d.,]+$/.test(String(value)));
  return {
    sdkResult: read(
      SDK_RESULT.exec(result.trim())?.[1]?.replace(/\\u(\w{4})/g, (code) => `${jsonIn(`"${code}"`)}`),
    ),
    sdkDescription: read(SDK_DESCRIPTION.exec(description)?.[1]),
    result: hasAmount ? undefined : read(RESULT.exec(result.trim())?.[1]),
    argument: name === "transfer_to_agent" ? read(args.agent_name ?? args.agentName) : undefined,
    name: Object.keys(args).length === 0 ? read(NAME.exec(name)?.[1]) : undefined,
  };
}

/** The agent that a logged call handed over to, if its framework's own words show that it did. A name alone never does. */
export function loggedHandoff(call: CallSeen): string | undefined {
  const { sdkResult, sdkDescription, result, argument, name } = handoffSigns(call);
  return sdkResult ?? sdkDescription ?? argument ?? (result === name ? result : undefined);
}

/** The SDK follows only the first hand-off of a reply, and may say so in the others' results. */
export const IGNORED_HANDOFF = "Multiple handoffs detected, ignoring this one.";
