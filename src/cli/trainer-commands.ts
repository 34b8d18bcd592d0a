import { once } from "node:events";
import { basename, resolve } from "node:path";
import { InputError } from "../core/input/errors.js";
import { type ServeModelOptions, serveModel } from "../studies/trainer/serve-model.js";
import { serveSettings, type TrainerHooks, trainSettings } from "../studies/trainer/settings.js";
import { type TrainingProgress, type TrainOptions, trainAdapter } from "../studies/trainer/train-adapter.js";
import { servingText, trainedText } from "../studies/trainer/trainer-text.js";
import { checkFlags } from "./flag-settings.js";
import { EXIT, print } from "./output.js";
import { ProgressLine } from "./progress-line.js";
import { untilInterrupted } from "./until-interrupted.js";

type TrainFlags = Omit<TrainOptions, "model" | "data" | "matrices"> & { matrix?: string[]; json?: boolean };
type ServeFlags = Omit<ServeModelOptions, "model" | "adapters"> & { adapter?: string[]; json?: boolean };

export async function trainCommand(model: string, data: string, flags: TrainFlags): Promise<void> {
  const { json, matrix, ...same } = flags;
  const settings = { model, data, matrices: matrix, ...same };
  checkFlags(settings, trainSettings);
  const trained = await watchTrainer((hooks, line) => {
    const onProgress = (progress: TrainingProgress): void => {
      const { step, steps, loss, validationLoss } = progress;
      const losses = Object.entries({ loss, "validation loss": validationLoss });
      const counts = Object.fromEntries(
        losses.flatMap(([name, value]) => (value === null ? [] : [[name, value]])),
      );
      if (json) process.stderr.write(`${JSON.stringify(progress)}\n`);
      else line.update({ run: settings.out, unit: "steps", finished: step, total: steps, counts });
    };
    return trainAdapter({ ...settings, ...hooks, onProgress });
  });
  if (trained) print(trained, trainedText, { json });
}

export async function serveModelCommand(model: string, flags: ServeFlags): Promise<void> {
  const { json, adapter = [], ...same } = flags;
  const settings = { model, adapters: namedAdapters(adapter), ...same };
  checkFlags(settings, serveSettings);
  await watchTrainer((hooks) =>
    serveModel({ ...settings, ...hooks }, async ({ signal, model: idOf, ...served }) => {
      const adapters = Object.keys(settings.adapters).map((name) => [name, idOf({ adapter: name })]);
      print({ ...served, model: idOf(), adapters: Object.fromEntries(adapters) }, servingText, { json });
      if (!signal.aborted) await once(signal, "abort");
    }),
  );
}

function namedAdapters(given: string[]): Record<string, string> {
  const adapters = new Map<string, string>();
  for (const text of given) {
    const [, name = basename(resolve(text)), folder = text] = /^([^=/\\]+)=(.+)$/s.exec(text) ?? [];
    if (adapters.has(name))
      throw new InputError(`--adapter: two are named "${name}". Write one as NAME=DIR.`);
    adapters.set(name, folder);
  }
  return Object.fromEntries(adapters);
}

async function watchTrainer<Result>(
  work: (hooks: TrainerHooks, line: ProgressLine) => Promise<Result>,
): Promise<Result | undefined> {
  const line = new ProgressLine();
  return untilInterrupted(async (signal) => {
    try {
      return await work({ signal, onWarning: (message) => line.say(message) }, line);
    } catch (error) {
      if (!signal.aborted) throw error;
      line.say("Interrupted. Nothing was saved.");
      process.exitCode = EXIT.interrupted;
      return undefined;
    } finally {
      line.close();
    }
  });
}
