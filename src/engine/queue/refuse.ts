import type { Redis } from "ioredis";
import { RunStopped } from "../../core/async/run-stopped.js";
import { errorMessage, InputError } from "../../core/input/errors.js";
import { JobRegistry } from "./job-registry.js";
import type { Decision } from "./protocol.js";

/** Tells a command, and the worker's own user, why the worker takes no more of its jobs. It never fails. */
export async function refuse(
  post: string,
  { id, redis, say }: { id: string; redis: Redis; say(message: string): void },
  error: unknown,
): Promise<void> {
  const decision = decisionAfter(error);
  say(`Refusing the jobs from ${post}. ${decision.message}`);
  await new JobRegistry(redis).answer(post, id, decision).catch(() => undefined);
}

function decisionAfter(error: unknown): Decision & { accepts: false } {
  if (error instanceof InputError) return { accepts: false, why: "input", message: error.message };
  const why = error instanceof RunStopped && error.why === "provider" ? "provider" : "queue";
  const isExplained = error instanceof RunStopped || !(error instanceof Error);
  return { accepts: false, why, message: isExplained ? errorMessage(error) : `It failed: ${error.stack}` };
}
