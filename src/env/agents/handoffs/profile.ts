import { agentName } from "../../../core/transcript/handoff.js";
import type { Message } from "../../../core/transcript/transcript.js";
import { asRecord, asText, type Fields, recordsIn } from "../../../importers/fields.js";

/** What tells one agent's requests from another's. */
export interface Profile {
  /** Its system prompt, without the part that Assayer gave to all. */
  prompt: string;
  /** The description of each tool on offer, by name. */
  tools: ReadonlyMap<string, string>;
  /** Google ADK tells each agent its name. */
  ownName?: string;
}

export function readProfile(messages: readonly Message[], tools: unknown[], shared: string): Profile {
  const end = messages.findIndex(({ role }) => role !== "system");
  const whole = messages
    .slice(0, end < 0 ? undefined : end)
    .flatMap((message) => (message.role === "system" ? message.text : []))
    .join("\n");
  const named = /You are an agent\. Your internal name is "([^"]+)"/.exec(whole)?.[1];
  return {
    prompt: whole.replace(shared.trim(), "").trim(),
    tools: new Map(
      recordsIn(tools)
        .flatMap(declarationsIn)
        .map(({ name, type, description }) => [asText(name ?? type), asText(description)]),
    ),
    ownName: named && agentName(named),
  };
}

function declarationsIn(tool: Fields): Fields[] {
  const group = tool.functionDeclarations ?? tool.function_declarations ?? tool.tools;
  return group ? recordsIn(group) : [asRecord(tool.function ?? tool)];
}

export function hasSameTools(one: Profile, other: Profile): boolean {
  return one.tools.size === other.tools.size && [...one.tools.keys()].every((name) => other.tools.has(name));
}

const MOST_WORDS = 0.6;

/** The best fit. */
export const SAME = 4;

/**
 * How well a request fits an agent's last one, or 0 if it is not that agent's. A prompt may hold the time or a
 * record, and a tool may be switched on, but only an agent that `goesOn` with its own calls may change both.
 */
export function fit(known: Profile, seen: Profile, goesOn: boolean): number {
  if (known.ownName || seen.ownName) return known.ownName === seen.ownName ? SAME : 0;
  const sameTools = hasSameTools(known, seen);
  if (known.prompt === seen.prompt) return sameTools ? SAME : goesOn ? 3 : 2;
  const shared = sameTools || goesOn ? sharedWords(known.prompt, seen.prompt) : 0;
  return shared >= MOST_WORDS ? shared : 0;
}

function sharedWords(...texts: [string, string]): number {
  const [one = new Set(), other = new Set()] = texts.map((text) => new Set(text.match(/\p{L}+/gu)));
  return [...one].filter((word) => other.has(word)).length / Math.max(one.size, other.size, 1);
}
