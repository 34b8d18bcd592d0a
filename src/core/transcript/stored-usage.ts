import { z } from "zod";

const count = z.number().min(0);

/** The counts that a stored record must have for its tokens to be summed. */
export const storedUsage = z.object({ input: count, cachedInput: count, output: count, reasoning: count });
