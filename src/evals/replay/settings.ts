import { z } from "zod";

export const replayChoices = z.object({
  epochs: z.int().positive().default(1).describe("Episodes for each case in each arm."),
  limit: z.int().positive().optional().describe("A sample of this many cases, spread over scenarios."),
  /** The worlds are always those of the run. */
  seed: z.int().optional().describe("Fixes that sample. Default: the run's seed."),
  fromStep: z.boolean().default(false).describe("Start from the step before each violation."),
});
