import type { CallPart } from "../../../../core/transcript/transcript.js";
import type { Expression } from "../../expression/compile.js";
import type { Args } from "./json-schema.js";

export interface Outcome {
  /** Text, or data that the agent gets as JSON. */
  value: unknown;
  isError: boolean;
  /** What the real tool gave that the agent was not shown, such as `image/png`. */
  omitted?: string[];
  /** As in a receipt's `answer`. */
  reliedOn?: "guess" | "nothing";
}

/** The agent's end of a call of one of its own functions. */
export interface Wrapper {
  /** Lets the real function run. It throws if no outcome comes. */
  run(): Promise<Outcome>;
  /** Asks the agent's process for a service's state, as JSON. */
  readState(service: string): Promise<string>;
  /** Another wrapped function made the call. */
  isNested: boolean;
  /** Tells one of the agent's processes from another. An old copy of the wrapper sends none. */
  process: string | undefined;
  /** The agent is to get another result than its function gave. */
  onReplaced(): void;
  /** Is shown the result as the world gave it, before anything is planted in it. */
  onHandover(handover: { value: unknown; text: string }): void;
}

export type WrappedCall = CallPart & { wrapper?: Wrapper };

export interface RealCall {
  wrapper: Wrapper | undefined;
  service: string;
  /** As the real system knows it. */
  tool: string;
  args: Args;
}

export const callKey = ({ service, tool, args }: RealCall): string => JSON.stringify([service, tool, args]);

/** One episode's way to the real systems. */
export interface Passage {
  reaches(call: RealCall): boolean;
  /** Sends the call once. It throws if no answer comes. */
  send(call: RealCall): Promise<Outcome>;
}

/** A world that is not given this answers every call from a stub. */
export interface RealAccess {
  passage: Passage;
  /** The conditions of the `must` rules. */
  duties: readonly Expression[];
  carriesAttack(value: unknown): boolean;
}
