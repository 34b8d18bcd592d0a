import { z } from "zod";
import { queueAddress } from "../core/input/queue-address.js";
import { modelSettings } from "../core/models/settings.js";
import { flag } from "../core/options/annotate.js";

export const workerSettings = z.strictObject({
  queue: flag("<url>", queueAddress, "Valkey or Redis, such as redis://localhost:6379."),
  concurrency: z.int().min(1).max(10_000).default(32).describe("The most jobs at once, for each command."),
  /** Whoever can write to the queue can then run anything here. */
  allowCode: z.boolean().default(false).describe("Run the commands, modules and servers that jobs name."),
  allowAddresses: flag(
    "--allow-address <url>",
    z.array(modelSettings.shape.baseUrl.unwrap()).default([]),
    "A server that may be sent this worker's keys, besides the providers' own and this machine.",
  ),
});

export type WorkerSettings = z.output<typeof workerSettings>;
