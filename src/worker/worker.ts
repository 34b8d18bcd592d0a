import type { z } from "zod";
import { InputError } from "../input/errors.js";
import { objectSource } from "../input/source.js";
import { parseOrFail } from "../input/validate.js";
import { connect, limitedWarner } from "../models/connect.js";
import { REQUESTS, type RequestJob, type RequestSetup } from "../models/remote-model.js";
import type { OnWorker } from "../models/retrying.js";
import { modelSettings } from "../models/settings.js";
import type { Employee } from "../queue/shift.js";
import { EPISODES, type EpisodeSetup } from "../redteam/with-play.js";
import { withEpisodeRunner } from "./episode-jobs.js";
import { withAllowedAddress } from "./key-addresses.js";
import { workerSettings } from "./settings.js";

export interface WorkerOptions extends z.input<typeof workerSettings> {
  /** Stops the worker, once the jobs under way are done. */
  signal?: AbortSignal;
  /** Called when it starts, takes or refuses a command's jobs, and loses or regains the queue. */
  onMessage?(message: string): void;
}

export interface WorkerSummary {
  /** How many it finished. */
  jobs: number;
}

/** Runs the jobs that commands send to a queue, with this process's keys, until it is stopped. */
export async function worker({ signal, onMessage, ...given }: WorkerOptions): Promise<WorkerSummary> {
  const { queue, concurrency, allowCode, allowAddresses } = parseOrFail(
    workerSettings,
    objectSource("options", given),
  );
  const withRunner: Employee["withRunner"] = async ({ kind, setup }, lent, use) => {
    const onWarning = limitedWarner(lent.onWarning);
    const onWorker: OnWorker = {
      settle: (settings, id) => withAllowedAddress(settings, id, allowAddresses),
      turnsFor: (id, { baseUrl, concurrency: most }) => lent.turnsFor(`limit:${id}:${baseUrl}`, most),
    };
    if (kind === EPISODES)
      return withEpisodeRunner(setup as EpisodeSetup, allowCode, { onWarning, onWorker }, use);
    if (kind !== REQUESTS) throw new InputError(`There are no jobs of the kind ${kind}.`);
    const { model: id, settings: sent } = setup as RequestSetup;
    const settings = parseOrFail(modelSettings.strip(), objectSource("the command's settings", sent));
    const { model, close } = await connect(
      String(id),
      { ...settings, queue: undefined },
      onWarning,
      onWorker,
    );
    await use((job: RequestJob, stop) => model({ ...job, signal: stop })).finally(close);
  };

  const summary = { jobs: 0 };
  const { serveQueue } = await import("../queue/serve-queue.js");
  await serveQueue({
    address: queue,
    signal,
    concurrency,
    withRunner,
    say: (message) => onMessage?.(message),
    onDone: () => summary.jobs++,
  });
  return summary;
}
