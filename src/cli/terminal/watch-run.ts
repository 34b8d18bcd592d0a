import type { Watched } from "../../engine/command.js";
import type { RunHooks } from "../../engine/hooks.js";
import type { RunSummary } from "../../registry.js";
import { shellPath } from "../../render/terminal.js";
import { keepForViewer } from "../../viewer/site/summary-index.js";
import { EXIT } from "./output.js";
import { ProgressLine } from "./progress-line.js";
import { untilInterrupted } from "./until-interrupted.js";

/** Gives a run its progress line, lets Ctrl-C stop it cleanly, and sets the exit code from its result. */
export async function watchRun<Summary extends Watched>(
  start: (hooks: RunHooks) => Promise<Summary>,
): Promise<Summary> {
  const line = new ProgressLine();
  try {
    const summary = await untilInterrupted((signal) =>
      start({
        signal,
        onProgress: (progress) => line.update(progress),
        onWarning: (message) => line.say(message),
      }),
    );
    const { stopped, status, run } = summary;
    if (run !== undefined && summary.kind !== undefined) keepForViewer(summary as unknown as RunSummary);
    const limit = stopped?.why === "budget" ? ` ${/--[\w-]+/.exec(stopped.message)} HIGHER` : "";
    const next = run === undefined ? "" : `\nTo go on: assayer resume ${shellPath(run)}${limit}`;
    if (stopped) line.say(stopped.message + next);
    process.exitCode = EXIT[stopped?.why === "interrupted" ? "interrupted" : status];
    return summary;
  } finally {
    line.close();
  }
}
