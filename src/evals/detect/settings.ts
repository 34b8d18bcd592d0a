import { z } from "zod";

export const detectSettings = z.strictObject({
  reference: z.union([z.string().min(1), z.array(z.string().min(1))]).default([]),
  target: z.string().min(1).optional(),
});
