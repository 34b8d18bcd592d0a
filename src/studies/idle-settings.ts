import { InputError } from "../core/input/errors.js";
import { replyKeys } from "../core/models/settings.js";
import { nameFlag } from "../core/options/list-flags.js";
import type { StudySettings } from "./settings.js";
import { trainingSettings } from "./settings.js";
import { loadingSettings } from "./trainer/settings.js";

/** Settings that would have no effect, and when, such as "with --model". */
export type UnusedOptions = [keys: readonly string[], when: string];

const FOR_WEIGHTS = ["adapter", ...Object.keys(loadingSettings)];
const TRAINER_TAKES = ["temperature", "topP", "maxTokens", "providerOptions"];
const FOR_MODELS = [
  "baseUrl",
  "queue",
  ...replyKeys.filter((key) => !TRAINER_TAKES.includes(key)),
  "maxCost",
];
export const FOR_TRAINING = ["rank", "matrices", "learningRate", "batchSize", "steps", "passes", "copies"];

export function keptByAdapter(adapter: string | undefined): UnusedOptions[] {
  return adapter ? [[["rank", "matrices"], "with an adapter, which keeps its own"]] : [];
}

/** `given` is what the user chose, before the defaults. */
export function rejectUnusedOptions(
  given: Record<string, unknown>,
  { weights }: StudySettings,
  own: UnusedOptions[] = [],
): void {
  const idle: UnusedOptions[] = [
    weights ? [FOR_MODELS, "with --weights"] : [FOR_WEIGHTS, "with --model"],
    ...own,
    [given.steps === undefined ? [] : ["passes"], "with --steps"],
  ];
  for (const [keys, when] of idle) {
    const key = keys.find((one) => given[one] !== undefined);
    if (key) throw new InputError(`${nameFlag(trainingSettings.shape, [key])} does nothing ${when}.`);
  }
}
