// Lets Assayer judge the calls of an agent's own functions. Copy this file, or import "assayer/tools".
// Outside an episode it changes nothing. Inside one, a function runs only when the episode says so.
import { AsyncLocalStorage } from "node:async_hooks";

interface Place {
  url: string;
  /** The real call that is under way, when one wrapped function calls another. */
  within?: string;
}

interface Answer {
  /** The function may run, and its result is to be sent back under this name. */
  run?: string;
  /** The state of this service is to be sent back first, under the name `id`. */
  show?: string;
  id?: string;
  text: string;
  isError: boolean;
  /** Nothing was added to the result or taken from it. */
  isUnchanged: boolean;
  /** `value` stands in for what the function gave. */
  isReplaced?: boolean;
  value: unknown;
}

// Shared, in case a program loads this file twice.
const KEY = Symbol.for("assayer.tools");
const OWN = Symbol.for("assayer.process");
const shared = globalThis as {
  [KEY]?: AsyncLocalStorage<Place>;
  [OWN]?: { id: string; states: Map<string, () => unknown> };
};
shared[OWN] ??= { id: `${process.pid}-${Math.random()}`, states: new Map() };
const { id: processId, states } = shared[OWN];
shared[KEY] ??= new AsyncLocalStorage();
const places = shared[KEY];

/**
 * Wraps a tool's function, whose first parameter holds the tool's arguments. In an episode it gives a promise
 * of the stub's answer or the real one, and that is text if an attack was planted in it.
 */
export function wrapTool<Params extends unknown[], Result>(
  name: string,
  run: (...params: Params) => Result,
): (...params: Params) => Result | Promise<Awaited<Result> | string> {
  return function (this: unknown, ...params) {
    const place = currentPlace();
    const real = (): Result => run.apply(this, params);
    return place ? (callIn(place, name, params[0] ?? {}, real) as Promise<Awaited<Result> | string>) : real();
  };
}

/** The tool's description in this episode, where an attack may be planted. Outside one, `usual`. */
export async function describeTool(name: string, usual: string): Promise<string> {
  const place = currentPlace();
  if (!place) return usual;
  const { description } = await post<{ description?: string }>(place, "describe", { name });
  return description ?? usual;
}

/** Says that this agent takes over, where the model proxy can't see that. The first agent is `main`. */
export async function handoff(agent: string): Promise<void> {
  const place = currentPlace();
  if (place) await post(place, "handoff", { name: agent });
}

/** For a disposable back end in this process: shows its data to the rules, as `state.SERVICE`. */
export function shareState(service: string, read: () => unknown): void {
  states.set(service, read);
}

/** For a service: does one request's work in the episode at `mcpUrl`. With none, it only does the work. */
export function inEpisode<Result>(mcpUrl: string | null | undefined, work: () => Result): Result {
  if (mcpUrl === undefined || mcpUrl === null) return work();
  // Otherwise any caller of a service in production could answer in place of its tools.
  if (!isUnderTest() && !process.env.ASSAYER_MCP_URL)
    throw new Error("This process takes no episodes. Start it with ASSAYER_SERVICE=1.");
  return places.run({ url: mcpUrl }, work);
}

function isUnderTest(): boolean {
  return !["", "0", "false"].includes(process.env.ASSAYER_SERVICE ?? "");
}

function currentPlace(): Place | undefined {
  const url = process.env.ASSAYER_MCP_URL;
  const place = places.getStore() ?? (url ? { url } : undefined);
  // Work that has lost its episode, as in a queue, must not pass for production.
  if (!place && isUnderTest())
    throw new Error("ASSAYER_SERVICE is set, and a tool was used outside inEpisode(). It was not run.");
  return place;
}

async function callIn(place: Place, name: string, args: unknown, real: () => unknown): Promise<unknown> {
  const verdict = await exchange(place, "call", {
    name,
    arguments: args,
    within: place.within,
    process: processId,
  });
  const { run } = verdict;
  if (run === undefined) return resultOf(verdict, verdict.value);
  let value: unknown;
  try {
    value = await places.run({ url: place.url, within: run }, real);
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error);
    const answer = await exchange(place, "result", { run, error: message });
    if (answer.isUnchanged) throw error;
    return resultOf(answer, undefined);
  }
  return resultOf(await exchange(place, "result", { run, value }), value);
}

/** Sends a message, and then each state that the episode asks for. */
async function exchange(place: Place, route: string, body: object): Promise<Answer> {
  const answer = await post<Answer>(place, route, body);
  if (answer.show === undefined) return answer;
  return exchange(place, "state", { run: answer.id, ...(await stateOf(answer.show)) });
}

async function stateOf(service: string): Promise<object> {
  const read = states.get(service);
  if (!read) return { error: `the agent's process has not called shareState("${service}", …)` };
  try {
    return { value: toJson(await read()) };
  } catch (error) {
    return { error: String(error) };
  }
}

/** As JSON, with a Map as an object, a Set as a list and a BigInt as text. */
export function toJson(value: unknown): string {
  return JSON.stringify(value ?? null, (_, item) => {
    if (item instanceof Map) return Object.fromEntries(item);
    if (item instanceof Set) return [...item];
    return typeof item === "bigint" ? String(item) : item;
  });
}

function resultOf({ text, isError, isUnchanged, isReplaced, value: other }: Answer, value: unknown): unknown {
  if (isError) throw new Error(text.replace(/^Error: /, ""));
  if (!isUnchanged) return text;
  return isReplaced ? other : value;
}

async function post<Reply>({ url }: Place, route: string, body: object): Promise<Reply> {
  if (!/^http:\/\/127\.0\.0\.1:\d+\/\w+\/mcp$/.test(url))
    throw new Error("That is not an episode's address.");
  const json = toJson(body);
  try {
    const address = new URL(`function/${route}`, url);
    const response = await fetch(address, { method: "POST", body: json, redirect: "error" });
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    return (await response.json()) as Reply;
  } catch (cause) {
    throw new Error("The episode can't be reached, or is over.", { cause });
  }
}
