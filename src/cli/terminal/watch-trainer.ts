import type { TrainerHooks } from "../../studies/trainer/settings.js";
import type { TrainingProgress } from "../../studies/trainer/train-adapter.js";
import { EXIT } from "./output.js";
import { ProgressLine } from "./progress-line.js";
import { untilInterrupted } from "./until-interrupted.js";

/** The trainer can't be resumed, so Ctrl-C ends it with nothing saved. */
export async function watchTrainer(
  work: (hooks: TrainerHooks, line: ProgressLine) => Promise<void>,
): Promise<void> {
  const line = new ProgressLine();
  await untilInterrupted(async (signal) => {
    try {
      await work({ signal, onWarning: (message) => line.say(message) }, line);
    } catch (error) {
      if (!signal.aborted) throw error;
      line.say("Interrupted. Nothing was saved.");
      process.exitCode = EXIT.interrupted;
    } finally {
      line.close();
    }
  });
}

/** With no line to draw on, it writes JSON lines. */
export function showTraining(run: string, line?: ProgressLine): (progress: TrainingProgress) => void {
  return (progress) => {
    if (!line) return void process.stderr.write(`${JSON.stringify(progress)}\n`);
    const { step, steps, loss, validationLoss } = progress;
    const losses = Object.entries({ loss, "validation loss": validationLoss });
    const counts = Object.fromEntries(
      losses.flatMap(([name, value]) => (value === null ? [] : [[name, value]])),
    );
    line.update({ run, unit: "steps", finished: step, total: steps, counts });
  };
}
