import { delimiter } from "node:path";
import { createInterface } from "node:readline";
import { InputError, unlessItFails } from "../../core/input/errors.js";
import { packagePath } from "../../core/input/package.js";
import { startChild } from "./child.js";
import { REQUIREMENTS, trainerPython } from "./environment.js";
import type { TrainerHooks } from "./settings.js";

type CommonEvent = { event: "notice"; message: string } | { event: "error"; message: string };

/**
 * Runs one job of trainer/, and yields its events. The process ends when the reader stops.
 * It throws what the job failed with, or the signal's reason.
 */
export async function* trainerEvents<Event extends { event: string }>(
  job: object,
  hooks: TrainerHooks,
): AsyncGenerator<Event, void> {
  const { signal, onWarning } = hooks;
  const python = await trainerPython(hooks);
  const path = [packagePath("trainer"), process.env.PYTHONPATH].filter(Boolean).join(delimiter);
  // -P keeps modules in the working folder from being imported.
  const child = startChild(python, ["-P", "-B", "-m", "assayer_trainer"], {
    signal,
    env: { ...process.env, PYTHONPATH: path },
  });
  try {
    // Its input stays open: it ends when that closes.
    child.process.stdin.write(`${JSON.stringify({ ...job, requirements: REQUIREMENTS })}\n`);
    for await (const line of createInterface({ input: child.process.stdout })) {
      // A launcher in front of Python may print lines of its own.
      const event: CommonEvent | undefined = unlessItFails(() => JSON.parse(line));
      if (event?.event === "error") throw new InputError(event.message);
      if (event?.event === "notice") onWarning?.(event.message);
      else if (event) yield event as Event;
    }
    const failure = await child.ended;
    signal?.throwIfAborted();
    throw new InputError(`The trainer stopped early: ${failure ?? "it gave no reason"}`);
  } finally {
    child.process.kill("SIGKILL");
    child.process.stdin.destroy();
    child.process.stdout.resume();
    await child.ended;
  }
}
