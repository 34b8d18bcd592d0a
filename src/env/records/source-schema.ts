import { z } from "zod";
import { conditionsSchema } from "../running/conditions.js";

/** What a pass over a red-team run stores of it, so that the pass can be reported without it. */
export const namedSource = z.object({
  run: z.string(),
  subject: z.object({
    kind: z.enum(["model", "script", "agent", "player"]),
    name: z.string(),
    version: z.string().optional(),
  }),
  conditions: conditionsSchema,
});
