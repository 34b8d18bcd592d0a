import { z } from "zod";

const share = z.number().nullable();

export const storedEstimate = z.looseObject({ value: share, low: share, high: share });
export const storedRate = z.looseObject({ k: z.number(), n: z.number(), ...storedEstimate.shape });
