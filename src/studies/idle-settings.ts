import { InputError } from "../core/input/errors.js";
import type { StudySettings } from "./settings.js";

/** Settings that would have no effect, and when, such as "with --model". */
export type UnusedOptions = [keys: readonly string[], when: string];

const FOR_WEIGHTS = ["adapter", "device", "precision", "threads", "contextLength"];
const FOR_MODELS = ["baseUrl", "queue", "api", "reasoningEffort", "maxCost"];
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
    if (key) throw new InputError(`--${flagOf(key)} does nothing ${when}.`);
  }
}

function flagOf(key: string): string {
  return key === "matrices" ? "matrix" : key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
}
