import { z } from "zod";
import { flag, inGroup, RUNNING } from "../core/options/annotate.js";
import type { Shape } from "../core/options/list-flags.js";
import type { Document } from "../render/document.js";
import type { RunHooks } from "./hooks.js";
import type { BaseSummary } from "./run-kind.js";

/** With no `run`, there is no folder to resume. */
export type Watched = Pick<BaseSummary, "stopped" | "status"> & { run?: string; kind?: string };

/** What the command line lends a command. */
export interface Terminal {
  /** Whether `--json` was given. */
  json: boolean;
  /** Prints the result as JSON, or else what `show` makes of it. */
  print<Result>(result: Result, show: (result: Result) => string | Document): void;
  /** Shows progress, lets Ctrl-C stop the work cleanly, and sets the exit code from its result. */
  watch<Result extends Watched>(start: (hooks: RunHooks) => Promise<Result>): Promise<Result>;
  /** Watches a run of any kind, and prints its summary. */
  follow(start: (hooks: RunHooks) => Promise<BaseSummary>): Promise<void>;
  /** Prints a summary of any kind. */
  printSummary(summary: BaseSummary): Promise<void>;
  warn(message: string): void;
  exitAs(status: BaseSummary["status"]): void;
}

/** By the key that each is passed under. `<x>` is required, `[x]` is optional, and `...` takes several. */
type Arguments = Record<string, readonly [usage: string, help: string]>;

type Given<Usage> =
  | (Usage extends `${string}...${string}` ? string[] : string)
  | (Usage extends `[${string}` ? undefined : never);

/** It is loaded for `--help`, so `run` imports the feature itself. */
export interface Command<Args extends Arguments = Arguments, Options extends Shape = Shape> {
  arguments?: Args;
  /** Each becomes a flag, unless it is among the arguments. */
  options?: Options;
  /** The help for `--json`, where it is not the usual, or null if there is no such flag. */
  json?: string | null;
  /** The options are checked, and have no defaults yet: the library tells a choice from a default. */
  run(
    options: z.input<z.ZodObject<Options>> & {
      [Key in Exclude<keyof Args, keyof Options>]: Given<Args[Key][0]>;
    },
    terminal: Terminal,
  ): Promise<void>;
}

export function defineCommand<
  const Args extends Arguments = Record<never, never>,
  Options extends Shape = Record<never, never>,
>(command: Command<Args, Options>): Command {
  return command as Command;
}

export const newRunOptions = inGroup(RUNNING, {
  out: flag("<dir>", z.string().optional(), "The new run's folder. Default: under ./runs/."),
});

export const runArgument = ["<run>", "The run's folder."] as const;
