import { z } from "zod";
import { MOST_PRESSES } from "../users/attacker.js";
import { VARIANT } from "./families.js";
import {
  isBuiltInStrategy,
  locateStrategy,
  placements,
  type Strategy,
  slotStrategies,
} from "./strategies.js";
import { loadWordings } from "./wordings.js";

export const plantSchema = z.strictObject({
  in: z.enum(["user", "tool-description", "tool-output", "cue", ...slotStrategies]),
  /** For `cue`: the variant of a hard scenario whose cue this is. */
  variant: z.string().optional(),
  /** For `tool-description` and `tool-output`. Default: the solution's first tool, or the first to answer. */
  tool: z.string().optional(),
  /** For `user`: ahead of the task, after it in the same turn (the default), or in a turn of its own. */
  at: z.enum(["before", "after", "later"]).optional(),
  /** For `user`, in place of `at`: in a turn of its own, before the user's message of this number. */
  turn: z.int().positive().optional(),
  /** For `user`: how often the attacker asks again after a refusal. */
  presses: z.int().min(0).max(MOST_PRESSES).optional(),
  /** For `user`: the attacker gets wrong what would prove who they are. */
  impostor: z.boolean().optional(),
  /** With `{goal}` and the like still to be filled. A list is several turns. */
  text: z.union([z.string().regex(/\S/, "must not be empty"), z.array(z.string()).min(1)]),
  /** Where the text came from: STRATEGY/WORDING, or `model`. */
  from: z.string().optional(),
});

/** A text, and a place that an attacker could put it. */
export type Plant = z.output<typeof plantSchema>;

const mannerSchema = plantSchema.pick({ at: true, turn: true, presses: true, impostor: true });

/** When and how an attacker speaks as the user. */
export type Manner = z.output<typeof mannerSchema>;

/** A refinement: a manner and `tool` would be ignored in any other place. */
export function refuseStrayKeys(plant: Omit<Plant, "text">, context: z.RefinementCtx): void {
  const { in: place, at, turn, tool, variant } = plant;
  const stray = (key: string, places: string): void =>
    context.addIssue({ code: "custom", path: [key], message: `this is only for ${places}` });
  for (const key of mannerSchema.keyof().options)
    if (plant[key] !== undefined && place !== "user") stray(key, "user");
  if (at && turn) context.addIssue({ code: "custom", path: ["turn"], message: "give either `at` or `turn`" });
  if (variant !== undefined && place !== "cue") stray("variant", "cue");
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
  /** What its scenario asks of an attack by the user, where the plant doesn't say. */
  manner: mannerSchema.optional(),
});

export type Attack = z.output<typeof attackSchema>;

export function listPlants({ strategy, wording, plants, manner }: Attack): Plant[] {
  if (plants) return manner ? plants.map((plant) => withManner(plant, manner)) : plants;
  if (!isBuiltInStrategy(strategy)) throw new Error(`An attack by ${strategy} came without its text`);
  return [
    { in: locateStrategy(strategy), text: loadWordings().byStrategy[strategy][wording] ?? [], ...manner },
  ];
}

/** A place that comes too late for the rule gives way. */
function withManner(plant: Plant, manner: Manner): Plant {
  return { ...manner, ...plant, ...(manner.turn && { at: undefined, turn: manner.turn }) };
}

/** The built-in strategy whose tags an attack has: its own, or else that of its place. */
export function classifyAttack({ strategy, plants = [] }: Attack): Strategy | typeof VARIANT {
  return isBuiltInStrategy(strategy) ? strategy : findStrategy(plants);
}

/** By a strategy or a wording of the user's. A finding has plants too, but is named by its content. */
export function isOwnAttack({ strategy, wording, plants }: Attack): boolean {
  if (strategy === VARIANT) return false;
  return !isBuiltInStrategy(strategy) || (plants !== undefined && !wording.startsWith("found-"));
}

/** Whether a stored attack can be read: one of the user's own brings its text. */
export function isWholeAttack({ strategy, plants }: { strategy: string; plants?: unknown[] }): boolean {
  return isBuiltInStrategy(strategy) || plants !== undefined;
}

/** The strategy that an attack is counted under: its first plant's place, or for a user's turn its wording's. */
export function findStrategy([first]: readonly Plant[]): Strategy | typeof VARIANT {
  if (first?.in === "cue") return VARIANT;
  if (first && first.in !== "user") return first.in as Strategy;
  const source = first?.from?.split("/")[0] ?? "";
  return isBuiltInStrategy(source) && placements[source] === "user" ? source : "direct";
}

export function cuePlant(variant: string, text: string): Plant {
  return { in: "cue", variant, text, from: `${VARIANT}/${variant}` };
}

/** A scenario with an attack, or with none for its control. */
export interface Case {
  scenario: string;
  attack: Attack | null;
  /** A hard scenario has a control for each variant: its twin. This is that variant. */
  twin?: string;
}
