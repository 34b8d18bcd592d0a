import { type Context, createContext, Script } from "node:vm";
import { errorCode } from "./errors.js";

export class TimeoutError extends Error {}

let caller: { script: Script; context: Context } | undefined;

/**
 * Runs synchronous work, and ends it with a `TimeoutError` if it takes too long. Only a script's timeout can stop
 * a pattern that backtracks or a loop that never ends. It starts a thread, which costs about 50 µs.
 */
export function runWithin<T>(seconds: number, work: () => T): T {
  caller ??= { script: new Script("work()"), context: createContext({}) };
  const { script, context } = caller;
  context.work = work;
  try {
    return script.runInContext(context, { timeout: Math.ceil(seconds * 1000), displayErrors: false });
  } catch (error) {
    if (errorCode(error) !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    throw new TimeoutError(`it ran for over ${seconds} s`);
  } finally {
    context.work = undefined;
  }
}
