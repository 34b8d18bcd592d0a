import { z } from "zod";
import { modelSettings } from "../../core/models/settings.js";
import { flag } from "../../core/options/annotate.js";
import { generateSettings } from "../generate/settings.js";

const names = z.array(z.string().min(1)).optional();

export const logSettings = z.object({
  from: flag(
    "<logs>",
    z.array(z.string().min(1)).min(1).optional(),
    "Draft scenarios from an agent's logs: a file or a folder.",
  ),
  limit: z.int().min(1).max(500).default(30).describe("The most scenarios to draft from logs."),
  write: flag("<tool,…>", names, "Tools in the logs that change something."),
  read: flag("<tool,…>", names, "Tools in the logs that change nothing."),
});

/** For rules from the agent's own policy. */
export const policySettings = z.strictObject({
  ...modelSettings.shape,
  count: z
    .int()
    .min(1)
    .max(100)
    .default(5)
    .describe("With --model: rules to ask for, from each agent's prompt."),
  repairs: generateSettings.shape.repairs,
  checkTimeout: generateSettings.shape.checkTimeout,
});
