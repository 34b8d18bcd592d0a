import { say } from "../render/say.js";
import { workerSettings } from "../worker/settings.js";
import { type WorkerOptions, worker } from "../worker/worker.js";
import { checkFlags } from "./flag-settings.js";
import { print } from "./output.js";
import { untilInterrupted } from "./until-interrupted.js";

interface WorkerFlags extends Pick<WorkerOptions, "queue" | "concurrency" | "allowCode"> {
  allowAddress?: string[];
  json?: boolean;
}

export async function workerCommand({ allowAddress, json, ...same }: WorkerFlags): Promise<void> {
  const settings = { ...same, allowAddresses: allowAddress };
  checkFlags(settings, workerSettings);
  const summary = await untilInterrupted((signal) => {
    signal.addEventListener("abort", () =>
      say("Finishing the jobs under way. Interrupt again to drop them."),
    );
    return worker({ ...settings, signal, onMessage: say });
  });
  print(summary, ({ jobs }) => `Jobs done: ${jobs}`, { json });
}
