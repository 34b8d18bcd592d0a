import { z } from "zod";
import { defineCommand, newRunOptions } from "../../engine/command.js";
import type { AuditOptions } from "./audit.js";
import { auditSettings } from "./settings.js";

export const command = defineCommand({
  arguments: { paths: ["<path...>", "Logs, folders of them, and run folders."] },
  options: {
    ...auditSettings.shape,
    fresh: z.boolean().optional().describe("Read every log, even those that an earlier audit has read."),
    ...newRunOptions,
  },
  async run(options, terminal) {
    const { audit } = await import("./audit.js");
    await terminal.follow((hooks) => audit({ ...options, ...hooks } as AuditOptions));
  },
});
