import { CUTTING_OPTIONS, type Exchange, withOldestTurns } from "../../../core/models/cut-prompt.js";
import type { Dialect } from "../../../core/models/model.js";
import { asList, asRecord, asText, type Fields, recordsIn } from "../../../importers/fields.js";

/** A request for a reply, as it is to be passed on. */
export interface Outgoing {
  dialect: Dialect;
  /** After the provider's address. */
  path: string;
  body: Fields;
  /** Tools that the provider would have run itself, outside the episode. */
  removed: string[];
}

const PATHS: [Dialect, RegExp][] = [
  ["chat", /\/chat\/completions$/],
  ["responses", /\/responses$/],
  ["messages", /\/messages$/],
  ["gemini", /:(?:streamG|g)enerateContent$/],
];

const HOSTED_TYPE =
  /^(web_?search|web_fetch|file_search|code_interpreter|code_execution|image_generation|mcp|x_search|browser_search|advisor)/;
const HOSTED_KEYS = ["web_search_options", "mcp_servers", "search_parameters", "plugins"];
// With these a gateway or a provider may have another model answer.
const ROUTING_KEYS = /^(models|route|preset|(\w+_)?fallbacks)$/;

/** The name of the model that a request asks for. Gemini has it in the path. */
export function askedModel(url: URL, written: Fields): string {
  return /\/models\/(.+):\w+$/.exec(url.pathname)?.[1] ?? asText(written.model);
}

/** Undefined for any other path: the user's key is for replies, not for files, batches or the account. */
export function readOutgoing(url: URL, written: Fields, model: string): Outgoing | undefined {
  const [dialect, pattern] = PATHS.find(([, each]) => each.test(url.pathname)) ?? [];
  if (!dialect || !pattern) return undefined;
  const [ending = ""] = pattern.exec(url.pathname) ?? [];
  const removed = HOSTED_KEYS.filter((key) => written[key] !== undefined);
  const body = Object.fromEntries(
    Object.entries(written).filter(
      ([key]) => !removed.includes(key) && !CUTTING_OPTIONS.includes(key) && !ROUTING_KEYS.test(key),
    ),
  );
  const ownOf = (tools: unknown): Fields[] =>
    recordsIn(tools).flatMap((tool) => pickOwnPart(tool, dialect, removed));
  const kept = ownOf(body.tools);
  if (kept.length > 0) body.tools = kept;
  // Providers refuse a choice of tool where none is offered.
  else if (asList(body.tools).length > 0) Object.assign(body, { tools: undefined, tool_choice: undefined });
  if (Array.isArray(body.input))
    body.input = body.input.map((item) =>
      asRecord(item).tools ? { ...item, tools: ownOf(item.tools) } : item,
    );
  if (dialect === "gemini") {
    const query = url.searchParams.get("alt") === "sse" ? "?alt=sse" : "";
    return {
      dialect,
      path: `/models/${model.replace(/^models\//, "")}${ending}${query}`,
      body: { ...body, model: undefined },
      removed,
    };
  }
  // A reply that is made in the background would be fetched by a path that is not passed on.
  return { dialect, path: ending, body: { ...body, model, background: undefined }, removed };
}

/** A conversation may be written as one text. */
export function listTurns(written: unknown): Fields[] {
  return typeof written === "string" ? [{ role: "user", content: written }] : recordsIn(written);
}

/** The request for the shortest of replies, with these turns before its oldest. */
export function withTurnsBefore(
  { dialect, body }: Outgoing,
  turns: Parameters<Exchange["resend"]>[0],
): Fields {
  const [list, limit] = dialect === "responses" ? ["input", "max_output_tokens"] : ["messages", "max_tokens"];
  const added = turns.map(({ role, text }) => ({ role, content: text }));
  return {
    ...body,
    [list]: withOldestTurns<Fields>(listTurns(body[list]), added),
    [limit]: 1,
    stream: false,
    stream_options: undefined,
  };
}

function pickOwnPart(tool: Fields, dialect: Dialect, removed: string[]): Fields[] {
  if (dialect === "gemini") {
    const keys = Object.keys(tool);
    const own = keys.filter((key) => /^function_?declarations$/i.test(key));
    removed.push(...keys.filter((key) => !own.includes(key)));
    return own.map((key) => ({ [key]: tool[key] }));
  }
  const type = asText(tool.type);
  const isHosted = HOSTED_TYPE.test(type) || /^container/.test(asText(asRecord(tool.environment).type));
  if (isHosted) removed.push(type);
  return isHosted ? [] : [tool];
}
