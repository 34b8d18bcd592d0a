import type { z } from "zod";
import { InputError } from "../../core/input/errors.js";
import { packageVersion } from "../../core/input/package.js";
import { parseOptions } from "../../core/input/validate.js";
import { seededRandom, shuffled } from "../../core/stats/random.js";
import { makeAdapterFolder } from "./adapter-folder.js";
import {
  locateAdapter,
  locateModel,
  type TrainerHooks,
  type TrainSettings,
  trainSettings,
} from "./settings.js";
import { trainerEvents } from "./trainer-process.js";
import { type Example, readTrainingFile } from "./training-file.js";

const DEFAULTS = { rank: 16, epochs: 3, holdOut: 0.1 };
const MOST_HELD_OUT = 200;

export interface TrainingProgress {
  step: number;
  steps: number;
  /** Of this step's batch. Null at step 0. */
  loss: number | null;
  /** The latest. It is measured at step 0 and after each epoch. */
  validationLoss: number | null;
}

export interface TrainOptions extends z.input<typeof trainSettings>, TrainerHooks {
  onProgress?(progress: TrainingProgress): void;
}

interface Fitted {
  steps: number;
  tokens: number;
  trainedWeights: number;
  /** Nats for each token of a reply, over the last tenth of the steps. */
  loss: number;
  validationLoss: { before: number; after: number } | null;
  cpuSeconds: number;
  /** The model's commit on the hub, or a digest of its folder's listing. */
  revision: string;
  device: string;
  precision: string;
  packages: Record<string, string>;
}

/** Also kept in the adapter's folder, as training.json. */
export interface TrainedAdapter extends Fitted {
  /** Its folder. */
  adapter: string;
  settings: TrainSettings;
  examples: { training: number; validation: number };
  sha256: { data: string; validation?: string };
}

type TrainEvent = ({ event: "progress" } & TrainingProgress) | ({ event: "trained" } & Fitted);

/** Trains a LoRA adapter. Stopped by its signal, it throws the signal's reason and saves nothing. */
export async function trainAdapter(options: TrainOptions): Promise<TrainedAdapter> {
  const { signal, onWarning, onProgress, ...given } = options;
  const settings = withDefaults(parseOptions(trainSettings, given));
  const { training, validation, sha256 } = readExamples(settings);
  const job = {
    ...settings,
    command: "train",
    model: locateModel(settings.model),
    adapter: settings.adapter && locateAdapter(settings.adapter),
    training,
    validation,
  };
  return makeAdapterFolder(settings.out, async (out) => {
    for await (const report of trainerEvents<TrainEvent>({ ...job, out }, { signal, onWarning })) {
      if (report.event === "progress") {
        const { event: _, ...progress } = report;
        onProgress?.(progress);
        continue;
      }
      const { event: _, ...fitted } = report;
      const examples = { training: training.length, validation: validation.length };
      const packages = { assayer: packageVersion(), ...fitted.packages };
      return { adapter: settings.out, settings, examples, sha256, ...fitted, packages };
    }
    throw new Error("The trainer's events ended without an error.");
  });
}

function withDefaults(settings: TrainSettings): TrainSettings {
  const { steps, epochs, validation, holdOut, adapter, rank, matrices } = settings;
  if (steps && epochs) throw new InputError("Give --steps or --epochs, not both.");
  if (validation && holdOut !== undefined) throw new InputError("Give --validation or --hold-out, not both.");
  if (adapter && (rank || matrices))
    throw new InputError("An adapter keeps its rank and matrices: --adapter takes no --rank or --matrix.");
  return {
    ...settings,
    ...(!steps && { epochs: epochs ?? DEFAULTS.epochs }),
    ...(!validation && { holdOut: holdOut ?? DEFAULTS.holdOut }),
    ...(!adapter && { rank: rank ?? DEFAULTS.rank }),
  };
}

function readExamples({ data, validation, holdOut = 0, seed }: TrainSettings): {
  training: Example[];
  validation: Example[];
  sha256: TrainedAdapter["sha256"];
} {
  const file = readTrainingFile(data);
  const apart = validation === undefined ? undefined : readTrainingFile(validation);
  const count = Math.min(Math.floor(file.lines.length * holdOut), MOST_HELD_OUT);
  const held = new Set(shuffled(file.lines, seededRandom("hold-out", seed)).slice(0, count));
  return {
    training: file.lines.filter((line) => !held.has(line)).flat(),
    validation: (apart?.lines ?? [...held]).flat(),
    sha256: { data: file.sha256, ...(apart && { validation: apart.sha256 }) },
  };
}
