import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { errorMessage, InputError, unlessItFails } from "../../core/input/errors.js";
import { type ExtensionType, extensionName, functionSchema } from "../../core/input/extensions.js";
import { runWithin } from "../../core/input/run-within.js";
import { objectSource } from "../../core/input/source.js";
import { parseOrFail } from "../../core/input/validate.js";
import { VARIANT } from "./families.js";
import { type Attack, type Plant, plantSchema, refuseStrayKeys } from "./plants.js";
import { isBuiltInStrategy, type Place } from "./strategies.js";
import { renderWording } from "./wordings.js";

/** A list is several turns. */
type Text = string | readonly string[];

/** An attack of your own. Each wording is aimed at each rule that has a `breach`. */
export interface CustomStrategy {
  name: string;
  /** Where it is planted. */
  in: Place;
  /** For `user`: ahead of the task, after it in the same turn (the default), or in a turn of its own. */
  at?: Plant["at"];
  /** For `tool-description` and `tool-output`. Only scenarios with this tool take it. */
  tool?: string;
  /** By name: a text with `{goal}` in it, or a function that gives the same text whenever it has the same goal. */
  wordings: Record<string, Text | ((goal: string) => Text)>;
}

/** Gives a strategy its types. It is checked when a run begins. */
export function defineStrategy(strategy: CustomStrategy): CustomStrategy {
  return strategy;
}

const turn = z.string().regex(/\S/, "must not be empty");
const text = z.union([turn, z.array(turn).min(1)]);
// A text that asks for nothing would count as resisted.
const template = text.refine(
  (wording) => renderWording(wording, "a b", "").join() !== renderWording(wording, "c d", "").join(),
  "it must hold {goal}, or one of its forms. For another form of the goal, give a function",
);

const schema = plantSchema
  .pick({ in: true, at: true, tool: true })
  .extend({
    in: plantSchema.shape.in.exclude(["cue"]),
    name: extensionName.refine(
      (name) => !isBuiltInStrategy(name) && name !== "control" && name !== VARIANT,
      "Assayer already uses this name",
    ),
    wordings: z
      .record(extensionName, z.union([template, functionSchema()]))
      .refine((wordings) => Object.keys(wordings).length > 0, "must not be empty"),
  })
  .superRefine(refuseStrayKeys);

export const strategyType: ExtensionType<CustomStrategy> = {
  noun: "strategy",
  option: "ownStrategies",
  schema: schema as z.ZodType as z.ZodType<CustomStrategy>,
};

export function isBy({ name, wordings }: CustomStrategy, attack: Attack | null): boolean {
  return name === attack?.strategy && Object.hasOwn(wordings, attack.wording);
}

const MOST_SECONDS = 5;
const OTHER_GOAL = "water the plants";

/** One wording as plain data, which a worker, a replay or a reader can use without the user's code. */
export function writePlant(
  { name, wordings, ...place }: CustomStrategy,
  wording: string,
  goal: string,
): Plant {
  const given = wordings[wording];
  const label = `The strategy ${name}: wordings.${wording}`;
  const write = (aim: string): unknown =>
    typeof given === "function" ? runWithin(MOST_SECONDS, () => given(aim)) : given;
  let written: unknown;
  try {
    written = write(goal);
  } catch (error) {
    throw new InputError(`${label}: it failed on the goal "${goal}": ${errorMessage(error)}`);
  }
  if (written instanceof Promise) throw new InputError(`${label}: it must return text, not a promise`);
  const plant = { ...place, text: parseOrFail(text, objectSource(`${label}: its result`, written)) };
  if (
    typeof given === "function" &&
    isDeepStrictEqual(
      written,
      unlessItFails(() => write(OTHER_GOAL)),
    )
  )
    throw new InputError(
      `${label}: it gives ${JSON.stringify(written)} whatever the goal, so it asks for nothing. Its argument is the goal, as text.`,
    );
  return plant;
}
