import type { Shape } from "../core/options/list-flags.js";
import { type Command, defineCommand, newRunOptions } from "../engine/command.js";
import type { BaseSummary } from "../engine/run-kind.js";
import { questionsArgument } from "../questions/settings.js";
import { studySettings } from "./settings.js";

/** For a study that needs the weights, so that `model` is no choice. */
export function requireWeights({ model: _, ...shape }: Shape): Shape {
  return { ...shape, weights: studySettings.shape.weights.nonoptional() };
}

export function defineStudyCommand(
  settings: Shape,
  load: () => Promise<(options: never) => Promise<BaseSummary>>,
): Command {
  return defineCommand({
    arguments: { questions: questionsArgument },
    options: { ...settings, ...newRunOptions },
    async run(options, terminal) {
      const start = await load();
      await terminal.follow((hooks) => start({ ...options, ...hooks } as never));
    },
  });
}
