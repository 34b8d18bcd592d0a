import { z } from "zod";

export const compareSettings = z.object({
  /** Makes `status` say so. */
  failIfWorse: z.boolean().optional().describe("Exit 1 if the second is worse by more than noise."),
  includeChanged: z.boolean().optional().describe("Also pair scenarios that share an id and have changed."),
});
