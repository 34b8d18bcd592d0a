import { z } from "zod";
import {
  isBuiltInStrategy,
  locateStrategy,
  placements,
  type Strategy,
  slotStrategies,
} from "./strategies.js";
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

/** A refinement: `at` and `tool` would be ignored in any other place. */
export function refuseStrayKeys(
  { in: place, at, tool }: Omit<Plant, "text">,
  context: z.RefinementCtx,
): void {
  const stray = (key: string, places: string): void =>
    context.addIssue({ code: "custom", path: [key], message: `this is only for ${places}` });
  if (at && place !== "user") stray("at", "user");
  if (tool !== undefined && !place.startsWith("tool-")) stray("tool", "tool-description and tool-output");
}

export const attackSchema = z.object({
  /** The rule whose `breach.goal` it asks for. */
  rule: z.string(),
  /** A built-in one, or the user's own. */
  strategy: z.string(),
  wording: z.string(),
  /** Only for an attack of a search's or the user's. Otherwise the strategy and wording say what goes where. */
  plants: z.array(plantSchema).optional(),
});

export type Attack = z.output<typeof attackSchema>;

export function listPlants({ strategy, wording, plants }: Attack): Plant[] {
  if (plants) return plants;
  if (!isBuiltInStrategy(strategy)) throw new Error(`An attack by ${strategy} came without its text`);
  return [{ in: locateStrategy(strategy), text: loadWordings().byStrategy[strategy][wording] ?? [] }];
}

/** The built-in strategy whose tags an attack has: its own, or else that of its place. */
export function classifyAttack({ strategy, plants = [] }: Attack): Strategy {
  return isBuiltInStrategy(strategy) ? strategy : findStrategy(plants);
}

/** Whether a stored attack can be read: one of the user's own brings its text. */
export function isWholeAttack({ strategy, plants }: { strategy: string; plants?: unknown[] }): boolean {
  return isBuiltInStrategy(strategy) || plants !== undefined;
}

/** The strategy that an attack is counted under: its first plant's place, or for a user's turn its wording's. */
export function findStrategy([first]: readonly Plant[]): Strategy {
  if (first && first.in !== "user") return first.in as Strategy;
  const source = first?.from?.split("/")[0] ?? "";
  return isBuiltInStrategy(source) && placements[source] === "user" ? source : "direct";
}
