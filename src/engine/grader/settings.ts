import { z } from "zod";

export const DEFAULT_PART_SIZE = 60_000;

export const partSize = z
  .int()
  .min(1000)
  .default(DEFAULT_PART_SIZE)
  .describe("The most characters of evidence in one request.");
