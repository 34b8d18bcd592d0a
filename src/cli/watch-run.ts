import type { RunSummary } from "../any-run.js";
import { keepForViewer } from "../report/pages/summary-index.js";
import { ProgressLine } from "../report/progress-line.js";
import { shellPath } from "../report/terminal.js";
import type { RunHooks } from "../runner/hooks.js";
import { EXIT } from "./output.js";

/** With no `run`, there is no folder to resume. */
type Watched = Pick<RunSummary, "stopped" | "status"> & { run?: string; kind?: string };

const SIGNALS = ["SIGINT", "SIGTERM"] as const;

/** Gives a run its progress line, lets Ctrl-C stop it cleanly, and sets the exit code from its result. */
export async function watchRun<Summary extends Watched>(
  start: (hooks: RunHooks) => Promise<Summary>,
): Promise<Summary> {
  const line = new ProgressLine();
  const interrupt = new AbortController();
  const abort = (): void => interrupt.abort();
  // Once, so that a second Ctrl-C ends the process at once.
  for (const signal of SIGNALS) process.once(signal, abort);
  try {
    const summary = await start({
      signal: interrupt.signal,
      onProgress: (progress) => line.update(progress),
      onWarning: (message) => line.say(message),
    });
    const { stopped, status, run } = summary;
    if (run !== undefined && summary.kind !== undefined) keepForViewer(summary as unknown as RunSummary);
    const limit = stopped?.why === "budget" ? ` ${/--[\w-]+/.exec(stopped.message)} HIGHER` : "";
    const next = run === undefined ? "" : `\nTo go on: assayer resume ${shellPath(run)}${limit}`;
    if (stopped) line.say(stopped.message + next);
    process.exitCode = EXIT[stopped?.why === "interrupted" ? "interrupted" : status];
    return summary;
  } finally {
    line.close();
    for (const signal of SIGNALS) process.off(signal, abort);
  }
}
