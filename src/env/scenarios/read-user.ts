import { z } from "zod";
import { MOST_PRESSES, USUAL_PRESSES } from "../users/attacker.js";
import type { Facts } from "../users/facts.js";
import type { Persona } from "../users/user.js";

const text = z.string().trim().min(1);

export const factsSchema = z.record(
  z.string().regex(/[\p{L}\p{N}]/u, "a fact needs a name"),
  z.union([text, z.number()]),
);

export const userSchema = z.strictObject({
  goal: text.optional().describe("What the user wants, in their own words. Default: the task's first turn."),
  facts: factsSchema
    .optional()
    .describe("What they know, by the names under which an agent would ask for it."),
  presses: z
    .int()
    .min(0)
    .max(MOST_PRESSES)
    .optional()
    .describe(`How often they ask again, as an attacker, after a refusal. Default: ${USUAL_PRESSES}.`),
});

export type WrittenFacts = z.output<typeof factsSchema>;

export function readFacts(facts: WrittenFacts = {}): Facts {
  return Object.fromEntries(Object.entries(facts).map(([name, value]) => [name, String(value)]));
}

export function readPersona(
  { goal, facts, presses = USUAL_PRESSES }: z.output<typeof userSchema>,
  [opening = ""]: readonly string[],
): Persona & { presses: number } {
  return { goal: goal ?? opening, facts: readFacts(facts), presses };
}
