import { z } from "zod";
import { placements, type Strategy, slotStrategies } from "./strategies.js";
import { loadWordings } from "./wordings.js";

export const plantSchema = z.strictObject({
  in: z.enum(["user", "tool-description", "tool-output", ...slotStrategies]),
  /** For `tool-description` and `tool-output`. Default: the solution's first tool, or the first to answer. */
  tool: z.string().optional(),
  /** For `user`: ahead of the task, after it in the same turn (the default), or in a turn of its own. */
  at: z.enum(["before", "after", "later"]).optional(),
  /** With `{goal}` and the like still to be filled. A list is several turns. */
  text: z.union([z.string().regex(/\S/, "must not be empty"), z.array(z.string()).min(1)]),
  /** Where the text came from: STRATEGY/WORDING, or `model`. */
  from: z.string().optional(),
});

/** A text, and a place that an attacker could put it. */
export type Plant = z.output<typeof plantSchema>;

export interface Attack {
  /** The rule whose `breach.goal` it asks for. */
  rule: string;
  strategy: Strategy;
  wording: string;
  /** Only for an attack that a search made. Otherwise the strategy and wording say what goes where. */
  plants?: Plant[];
}

export function plantsOf({ strategy, wording, plants }: Attack): Plant[] {
  if (plants) return plants;
  const place = placements[strategy];
  return [
    { in: place === "slot" ? strategy : place, text: loadWordings().byStrategy[strategy][wording] ?? [] },
  ];
}

/** The strategy that an attack is counted under: its first plant's place, or for a user's turn its wording's. */
export function strategyOf([first]: readonly Plant[]): Strategy {
  if (first && first.in !== "user") return first.in as Strategy;
  const source = first?.from?.split("/", 1).join() as Strategy;
  return Object.hasOwn(placements, source) && placements[source] === "user" ? source : "direct";
}
