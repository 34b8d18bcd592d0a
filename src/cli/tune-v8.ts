import { setFlagsFromString } from "node:v8";

/** For commands that run many short jobs. The library leaves its caller's process alone. */
export function tuneForJobs(): void {
  // On a large machine V8 lets finished jobs pile up to several times what is live.
  setFlagsFromString("--heap-growing-percent=50");
  // Their time is spread over many functions, and inlining those costs more CPU than it wins back.
  setFlagsFromString("--no-turbo-inlining");
}
