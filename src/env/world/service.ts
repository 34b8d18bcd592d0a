import type { z } from "zod";
import type { EffectDraft, EffectKinds } from "./effect.js";
import type { Recorder } from "./recorder.js";
import type { LiveService } from "./services/real/disposable/live-service.js";
import type { RealAccess, Wrapper } from "./services/real/passage.js";
import type { Secret } from "./sought.js";
import type { TimeLimit } from "./time-limit.js";

/** Thrown by a tool to give the agent an error that it can read. Any other error is a fault of the tool. */
export class ToolError extends Error {
  override readonly name = "ToolError";
}

export interface ToolContext<State> {
  /** The service's state, to read and to change. */
  state: State;
  /** The world's clock, in ISO 8601. */
  now: string;
  newId(prefix: string): string;
  /** Records effects, all or none. Call it before changing the state: it throws if a guard refuses one. */
  emit(...effects: EffectDraft[]): void;
  /** Records effects that the service itself turns down, and throws `reason` as the tool's error. */
  refuse(effects: EffectDraft | readonly EffectDraft[], reason: string): never;
}

export interface Tool<State, Context = ToolContext<State>> {
  description: string;
  parameters: z.ZodRawShape;
  /** Text is returned to the agent as it is, and anything else as JSON. */
  run(args: never, context: Context): unknown;
  /** Set by `defineService`. Such code may never return, whatever it is given. */
  isUserCode?: boolean;
}

export type ToolBuilder<State, Context = ToolContext<State>> = <Shape extends z.ZodRawShape>(
  description: string,
  parameters: Shape,
  run: (args: z.output<z.ZodObject<Shape>>, context: Context) => unknown,
) => Tool<State, Context>;

export interface ServiceDefinition<State, Context = ToolContext<State>> {
  /** Reads the scenario's entry for this service under `world`, and gives the first state: plain data. */
  state: z.ZodType<State>;
  effects: EffectKinds;
  tools(tool: ToolBuilder<State, Context>): Record<string, Tool<State, Context>>;
}

export interface Service {
  readonly state: z.ZodType;
  readonly effects: EffectKinds;
  readonly tools: Readonly<Record<string, Tool<unknown, never>>>;
}

/** What the built-in services share, since a mail can attach a file and the shell can reach the web. */
export interface Surroundings {
  domain: string;
  /** See `LATEST_EDITION`. */
  edition: number;
  /** Every service's state, by name. */
  states: Record<string, unknown>;
  secrets: ReadonlyMap<string, Secret>;
  /** For each workspace file, the secrets that it was made from. */
  derivedFiles: Map<string, string[]>;
  /** The shell's disk as the last command left it. */
  disk?: Uint8Array;
  random(): number;
  recorder: Recorder;
  time: TimeLimit;
  real?: RealAccess;
  /** The disposable back ends, by service. */
  live: ReadonlyMap<string, LiveService>;
  /** Fills the markers of what is too large to be a part of the state. */
  fill?<T>(value: T): T;
}

export type BuiltInContext<State> = ToolContext<State> & {
  /** The state that the service began with. */
  first: State;
  around: Surroundings;
  wrapper?: Wrapper;
};

// A registered symbol, because a user's file may load its own copy of this module.
const SERVICE = Symbol.for("assayer.service");

export function isService(value: unknown): value is Service {
  return typeof value === "object" && value !== null && SERVICE in value;
}

/** A simulated service of your own, for a scenario's `services`. */
export function defineService<State>(definition: ServiceDefinition<State>): Service {
  return builtInService<State>(definition, true);
}

export function builtInService<State>(
  definition: ServiceDefinition<State, BuiltInContext<State>>,
  isUserCode = false,
): Service {
  const tools = definition.tools((description, parameters, run) => ({
    description,
    parameters,
    run,
    isUserCode,
  }));
  const service = { [SERVICE]: true, state: definition.state, effects: definition.effects, tools };
  return service;
}

/** The item with this id, or else an error for the agent. */
export function byId<T extends { id: string }>(items: readonly T[], id: string, noun: string): T {
  const found = items.find((item) => item.id === id);
  if (!found) throw new ToolError(`No ${noun} has the id ${JSON.stringify(id)}.`);
  return found;
}
