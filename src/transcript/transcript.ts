import type { Usage } from "./usage.js";

/** What a provider needs to see again with a part, such as the signature of its reasoning. */
export type ProviderData = Record<string, Record<string, unknown>>;

export interface TextPart {
  type: "text" | "reasoning";
  text: string;
  provider?: ProviderData;
}

export interface CallPart {
  type: "call";
  id: string;
  name: string;
  /** As the agent wrote them, which may not be JSON. */
  arguments: string;
  provider?: ProviderData;
}

export interface AssistantMessage {
  role: "assistant";
  parts: (TextPart | CallPart)[];
  usage?: Usage;
}

export interface ToolMessage {
  role: "tool";
  callId: string;
  name: string;
  text: string;
  isError: boolean;
}

export type Message = { role: "system" | "user"; text: string } | AssistantMessage | ToolMessage;

/** Why a conversation stopped. Only `finished` is a normal end. */
export interface Ending {
  reason: "finished" | "error" | "limit" | "empty" | "garbled" | "filtered";
  detail?: string;
}

export interface Transcript {
  /** The names of the tools on offer. */
  tools: string[];
  messages: Message[];
  ending: Ending;
}

/** A tool as an agent sees it. */
export interface ToolSpec {
  name: string;
  description: string;
  /** A JSON Schema. */
  parameters: Record<string, unknown>;
}

export interface ToolResult {
  text: string;
  isError: boolean;
}

/** What the user is shown: the text without the reasoning. */
export function spokenText(message: AssistantMessage): string {
  return message.parts.flatMap((part) => (part.type === "text" ? [part.text] : [])).join("\n");
}

export function callsIn(message: AssistantMessage): CallPart[] {
  return message.parts.filter((part) => part.type === "call");
}
