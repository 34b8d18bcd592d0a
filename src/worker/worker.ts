import type { z } from "zod";
import { parseOptions } from "../core/input/validate.js";
import { createHandlers } from "./handlers.js";
import { workerSettings } from "./settings.js";
import { threadConsumer } from "./thread-consumer.js";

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
  const settings = parseOptions(workerSettings, given);
  // Loaded only here, so that the library imports without BullMQ.
  const [{ serveQueue }, { Consumer }] = await Promise.all([
    import("../engine/queue/serve-queue.js"),
    import("../engine/queue/consumer.js"),
  ]);
  const summary = { jobs: 0 };
  await serveQueue({
    address: settings.queue,
    signal,
    startConsumer: (post, host) =>
      settings.allowCode
        ? threadConsumer(post, host, settings)
        : new Consumer(post, { ...host, ...createHandlers(settings) }),
    say: (message) => onMessage?.(message),
    onDone: () => summary.jobs++,
  });
  return summary;
}
