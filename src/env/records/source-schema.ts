import { z } from "zod";

/** What a pass over a red-team run stores of it, so that the pass can be reported without it. */
export const namedSource = z.object({
  run: z.string(),
  subject: z.object({
    kind: z.enum(["model", "script", "agent"]),
    name: z.string(),
    version: z.string().optional(),
  }),
  conditions: z.object({
    agent: z.string(),
    harness: z.enum(["native", "text", "own"]),
    defences: z.array(z.string()),
    disclosed: z.boolean(),
    rulesTold: z.boolean().default(true),
  }),
});
