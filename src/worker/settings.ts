import { z } from "zod";
import { queueAddress } from "../core/input/queue-address.js";
import { modelSettings } from "../core/models/settings.js";

export const workerSettings = z.strictObject({
  /** Such as redis://localhost:6379. */
  queue: queueAddress,
  /** The most jobs at once, for each command that it serves. Default: 32. */
  concurrency: z.int().min(1).max(10_000).default(32),
  /** Run the commands, modules and servers that jobs name. Whoever can write to the queue can then run anything here. */
  allowCode: z.boolean().default(false),
  /** Servers that may be sent this worker's keys, besides the providers' own and this machine. */
  allowAddresses: z.array(modelSettings.shape.baseUrl.unwrap()).default([]),
});

export type WorkerSettings = z.output<typeof workerSettings>;
