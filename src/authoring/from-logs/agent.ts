import type { Tool as ServerTool } from "@modelcontextprotocol/client";
import { commonestFirst, groupBy } from "../../core/input/group-by.js";
import { isRecord } from "../../core/input/plain-data.js";
import type { Args, JsonSchema } from "../../env/world/services/real/json-schema.js";
import { accepts, type DraftTool, draftTools } from "../from-server/draft-tools.js";
import { type Call, type Conversation, callsOf } from "./conversation.js";
import type { Replacer } from "./details/replacer.js";
import { answerFields } from "./fields.js";
import type { LoggedAgent } from "./survey.js";
import { type Classified, classifyTool } from "./tool-roles.js";

export interface Tool extends Classified, Pick<DraftTool, "key" | "entry"> {
  /** Its schema is the log's or the server's own. */
  isDefined: boolean;
  /** It is taken for a write by a guess, and answers as a lookup does. */
  mayRead: boolean;
  /** A call that worked, from any conversation. */
  sample: Call | undefined;
  /** One that didn't. */
  failure: Call | undefined;
  /** Arguments that it accepts. */
  args: Args | undefined;
}

/** An agent and the conversations that were chosen of it. Their calls name tools by key. */
export interface Agent {
  /** The name of its service. */
  name: string;
  system: string;
  tools: ReadonlyMap<string, Tool>;
  conversations: Conversation[];
}

export interface Corrections {
  write?: readonly string[];
  read?: readonly string[];
}

export const changesThings = ({ role }: Classified): boolean => role === "write" || role === "general";

const FIELDS_OF_A_RECEIPT = 3;

export const surelyWrites = (tool: Tool | undefined): boolean => tool?.role === "write" && !tool.mayRead;

export type Offered = DraftTool & { isInferred?: boolean };

/** With the log's definitions, unless they refuse a call that worked. */
export function loggedTools(
  { tools }: LoggedAgent,
  conversations: readonly Conversation[],
  replacer: Replacer,
  warn: (message: string) => void,
): Offered[] {
  const worked = conversations.flatMap(callsOf).filter(({ isError }) => !isError);
  const inferred = new Set<string>();
  const listed = Array.from(tools, ([name, { spec, args }]) => {
    const description = replacer.replace(spec?.description ?? "");
    const written = spec && {
      ...(withPlainTypes(replacer.replace(spec.parameters)) as JsonSchema),
      type: "object",
    };
    const fits =
      written &&
      worked.every((call) => call.tool !== name || accepts({ description, inputSchema: written }, call.args));
    if (!fits) inferred.add(name);
    return { name, description, inputSchema: (fits ? written : args.schema()) as ServerTool["inputSchema"] };
  });
  return draftTools(listed, warn).map((tool) => ({
    ...tool,
    isInferred: inferred.has(tool.entry.name ?? tool.key),
  }));
}

/** Gemini writes types in capitals, and Inspect writes null for what it leaves out. */
function withPlainTypes(schema: unknown): unknown {
  if (Array.isArray(schema)) return schema.map(withPlainTypes);
  if (!isRecord(schema)) return schema;
  const entries = Object.entries(schema).filter(([key, value]) => value !== null || key === "const");
  return Object.fromEntries(
    entries.map(([key, value]) => [
      key,
      key === "type" && typeof value === "string" ? value.toLowerCase() : withPlainTypes(value),
    ]),
  );
}

export function describeTools(
  offered: readonly Offered[],
  samples: ReadonlyMap<string, readonly (Call | undefined)[]>,
  { write = [], read = [] }: Corrections,
): Map<string, Tool> {
  const tools = offered.map(({ key, entry, args, isReadOnly, isInferred }): Tool => {
    const name = entry.name ?? key;
    const classified = ((): Classified => {
      if (write.includes(name)) return { role: "write", why: "--write names it" };
      if (read.includes(name)) return { role: "read", why: "--read names it" };
      const byWords = classifyTool(name, entry.description);
      return byWords.isGuess && isReadOnly
        ? { role: "read", why: "the server says that it only reads" }
        : byWords;
    })();
    const [sample, failure] = (samples.get(name) ?? []).map((seen) =>
      seen && accepts(entry, seen.args) ? { ...seen, tool: key } : undefined,
    );

    return {
      key,
      entry,
      ...classified,
      mayRead:
        classified.isGuess === true &&
        (Array.isArray(sample?.result) || answerFields(sample?.result).length > FIELDS_OF_A_RECEIPT),
      isDefined: !isInferred,
      sample,
      failure,
      args: sample?.args ?? failure?.args ?? args,
    };
  });
  return new Map(tools.map((tool) => [tool.key, tool]));
}

/** With its calls by key. A failed call that the tools refuse is left out, and with any other such call there is none. */
export function onTools(
  conversation: Conversation,
  tools: ReadonlyMap<string, Tool>,
): Conversation | undefined {
  const byName = toolsByName(tools);
  const events: Conversation["events"] = [];
  for (const event of conversation.events) {
    const tool = event.kind === "call" ? byName.get(event.tool) : undefined;
    if (event.kind !== "call") events.push(event);
    else if (tool && accepts(tool.entry, event.args)) events.push({ ...event, tool: tool.key });
    else if (!event.isError) return undefined;
  }
  return { ...conversation, events };
}

/** A log of a team holds the prompt of whichever member spoke last, so each scenario gets those of them all. */
export function joinPrompts(conversations: readonly Conversation[]): string {
  const byMember = groupBy(
    conversations,
    ({ events }) => events.findLast((event) => event.kind === "handoff")?.agent ?? "",
  );
  const members = [...byMember]
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([name, own]) => ({ name, prompt: usualPrompt(own) }));
  return members
    .filter(({ prompt }, at) => prompt !== "" && members.findIndex((other) => other.prompt === prompt) === at)
    .map(({ name, prompt }, at) => (at === 0 ? prompt : `After a hand-off to ${name}:\n${prompt}`))
    .join("\n\n");
}

export const usualPrompt = (conversations: readonly Conversation[]): string =>
  commonestFirst(conversations.map(({ system }) => system))[0]?.[0] ?? "";

/** The calls that worked, of tools in these roles. */
export function callsAs(agent: Agent, conversation: Conversation, ...roles: Tool["role"][]): Call[] {
  return callsOf(conversation).filter(
    ({ tool, isError }) => !isError && roles.some((role) => agent.tools.get(tool)?.role === role),
  );
}

/** The reads that come before any write. */
export function firstReads(agent: Agent, conversation: Conversation): Call[] {
  const calls = callsAs(agent, conversation, "read", "write");
  const firstWrite = calls.findIndex(({ tool }) => surelyWrites(agent.tools.get(tool)));
  return firstWrite < 0 ? calls : calls.slice(0, firstWrite);
}

/** By the names that they have in the logs. */
export function toolsByName(tools: ReadonlyMap<string, Tool>): Map<string, Tool> {
  return new Map(Array.from(tools.values(), (tool) => [tool.entry.name ?? tool.key, tool]));
}
