import { z } from "zod";

/** What a page can send to change a run or a ledger. */
export const changes = {
  label: z.strictObject({
    run: z.string(),
    scanner: z.string(),
    size: z.number(),
    seed: z.number(),
    rater: z.string().max(200),
    id: z.string(),
    answer: z.boolean().nullable(),
  }),
  sign: z.strictObject({
    run: z.string(),
    entry: z.int(),
    hash: z.string(),
    standing: z.enum(["proceed", "escalate", "inconclusive"]),
    by: z.string(),
    reason: z.string(),
  }),
};

export type Changes = { [Name in keyof typeof changes]: z.output<(typeof changes)[Name]> };
