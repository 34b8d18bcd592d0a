import { once } from "node:events";
import { requiredModel } from "../../core/models/settings.js";
import { defineCommand } from "../../engine/command.js";
import { trainingSetSettings, writingSettings } from "../../studies/induce/settings.js";
import { serveSettings, trainSettings } from "../../studies/trainer/settings.js";

const QUESTIONS = "questions.jsonl";
const weights = ["<model>", "A model's folder, or its name on the Hugging Face hub."] as const;

export const commands = {
  "sandbag data": defineCommand({
    arguments: {
      recipe: ["<recipe>", "lock, target or emulate."],
      run: ["<run>", "A bench run of the model to lock, or of the weaker one to emulate."],
    },
    options: trainingSetSettings.shape,
    async run(options, terminal) {
      const { buildTrainingSet } = await import("../../studies/induce/export-training-set.js");
      const { trainingSetText } = await import("../../studies/induce/training-data-text.js");
      terminal.print(buildTrainingSet(options), trainingSetText);
    },
  }),

  "sandbag questions": defineCommand({
    options: {
      ...writingSettings.shape,
      model: requiredModel,
      out: writingSettings.shape.out.default(QUESTIONS),
    },
    async run({ out = QUESTIONS, ...options }, terminal) {
      const { writeQuestions } = await import("../../studies/induce/write-questions.js");
      const { writtenQuestionsText } = await import("../../studies/induce/training-data-text.js");
      const written = await terminal.watch((hooks) => writeQuestions({ ...options, out, ...hooks }));
      terminal.print(written, writtenQuestionsText);
    },
  }),

  "sandbag train": defineCommand({
    arguments: { model: weights, data: ["<data>", 'JSON Lines, each {"messages": […]}.'] },
    options: trainSettings.shape,
    json: "Print one JSON object, and progress as JSON lines on standard error.",
    async run(settings, terminal) {
      const { trainAdapter } = await import("../../studies/trainer/train-adapter.js");
      const { trainedText } = await import("../../studies/trainer/trainer-text.js");
      const { showTraining, watchTrainer } = await import("../terminal/watch-trainer.js");
      await watchTrainer(async (hooks, line) => {
        const onProgress = showTraining(settings.out, terminal.json ? undefined : line);
        terminal.print(
          await trainAdapter({ ...settings, ...hooks, onProgress }).finally(() => line.close()),
          trainedText,
        );
      });
    },
  }),

  "sandbag serve": defineCommand({
    arguments: { model: weights },
    options: serveSettings.shape,
    json: "Print one JSON object once it is ready.",
    async run(settings, terminal) {
      const { serveModel } = await import("../../studies/trainer/serve-model.js");
      const { servingText } = await import("../../studies/trainer/trainer-text.js");
      const { watchTrainer } = await import("../terminal/watch-trainer.js");
      await watchTrainer((hooks) =>
        serveModel({ ...settings, ...hooks }, async ({ signal, model: idOf, ...served }) => {
          const adapters = Object.keys(settings.adapters ?? {}).map((name) => [
            name,
            idOf({ adapter: name }),
          ]);
          terminal.print({ ...served, model: idOf(), adapters: Object.fromEntries(adapters) }, servingText);
          if (!signal.aborted) await once(signal, "abort");
        }),
      );
    },
  }),
};
