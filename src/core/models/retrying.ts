import { setTimeout as sleep } from "node:timers/promises";
import { RunStopped } from "../async/run-stopped.js";
import { codeOf, InputError } from "../input/errors.js";
import { classify, type Failure } from "./failure.js";
import type { ModelReply, ModelRequest } from "./model.js";
import type { ModelSettings } from "./settings.js";
import { Throttle, type Turns } from "./throttle.js";
import { withTimeout } from "./with-timeout.js";

/** How a model is called differently by one worker of many. */
export interface OnWorker {
  /** Gives the address to use, and throws if this worker's key may not go there. */
  settle<Settings extends ModelSettings>(settings: Settings, id: string): Settings;
  turnsFor(id: string, settings: ModelSettings): Turns;
}

export interface RetryPolicy extends Pick<ModelSettings, "concurrency" | "maxRetries" | "timeout"> {
  label: string;
  /** Where the user should look if the key is refused. */
  keyHint: string;
  hide(message: string): string;
  warn(message: string): void;
  /** Only on a worker. */
  sharedTurns?: Turns;
}

const FIRST_DELAY = 500;
const LONGEST_DELAY = 30_000;
const LONGEST_ASKED_WAIT = 600_000;
// So many like failures, with no success between them, are no accident.
const HOPELESS_AFTER = 8;
const UNREACHABLE = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|EHOSTUNREACH|ENETUNREACH|UND_ERR_CONNECT_TIMEOUT)$/;

/** Adds timeouts, retries and throttling to a function that makes one request and throws if it fails. */
export function retrying<Request extends ModelRequest>(
  send: (request: Request) => Promise<ModelReply>,
  policy: RetryPolicy,
): typeof send {
  const throttle = policy.sharedTurns ?? new Throttle(policy.concurrency);
  const timed = withTimeout(send, policy.timeout);
  let hasWorked = false;
  let givenUp = 0;
  let refusedInARow = 0;

  return async (request) => {
    for (let retries = 0; ; retries++) {
      const leave = await throttle.enter(request.signal);
      let failure: Failure;
      let isUnreachable: boolean;
      try {
        const reply = await timed(request);
        hasWorked = true;
        refusedInARow = 0;
        leave("replied");
        return reply;
      } catch (error) {
        failure = classify(error);
        isUnreachable = UNREACHABLE.test(codeOf((error as Error | undefined)?.cause) ?? "");
        if (failure.wait) throttle.pause(failure.wait);
        leave(failure.kind === "throttled" ? "throttled" : "failed");
      }
      request.signal?.throwIfAborted();
      const message = policy.hide(failure.message).replace(/\s+/g, " ").slice(0, 400);
      if (failure.kind === "setup" && !hasWorked && request.tools.length > 0 && /\btools?\b/i.test(message)) {
        throw new InputError(
          `${policy.label}: the server refuses tools. For a model with no tool calls, use --harness text. (${message})`,
        );
      }
      stopIfFatal({ ...failure, message }, hasWorked, policy);

      if (failure.kind === "setup" && ++refusedInARow >= HOPELESS_AFTER) {
        throw new RunStopped("provider", `${policy.label} now refuses every request. (${message})`);
      }
      if (failure.kind === "filtered") return { ending: { reason: "filtered", detail: message } };
      if (failure.kind === "too-long") return { ending: { reason: "limit", detail: message } };
      const isThrottled = failure.kind === "throttled";
      const isHopeless = !hasWorked && !isThrottled && givenUp >= HOPELESS_AFTER;
      if ((failure.kind !== "transient" && !isThrottled) || retries >= policy.maxRetries || isHopeless) {
        // A worker with no way to the server would take most of a run's jobs, and turn each into an error.
        if (policy.sharedTurns && isUnreachable && !hasWorked)
          throw new RunStopped("provider", `${policy.label}: ${message}`);
        givenUp++;
        return { ending: { reason: "error", detail: message } };
      }
      policy.warn(
        isThrottled ? `${policy.label} is limiting the rate. Slowing down.` : `Retrying after: ${message}`,
      );
      const backoff = Math.min(LONGEST_DELAY, FIRST_DELAY * 2 ** retries);
      const delay = (failure.wait ?? backoff / 2) + (Math.random() * backoff) / 2;
      await sleep(delay, undefined, { signal: request.signal });
    }
  };
}

function stopIfFatal(
  { kind, message, wait = 0 }: Failure,
  hasWorked: boolean,
  { label, keyHint }: RetryPolicy,
): void {
  if (kind === "key") throw new InputError(`${label}: the key was refused. Check ${keyHint}. (${message})`);
  if (kind === "model")
    throw new InputError(`${label}: the server has no such model. Check the name. (${message})`);
  if (kind === "setup" && !hasWorked) {
    throw new InputError(
      `${label}: the server refuses the request. Check the model's name, the address, ${keyHint} and the settings. (${message})`,
    );
  }
  if (kind === "credit")
    throw new RunStopped("provider", `${label}: the account is out of credit. (${message})`);
  if (wait > LONGEST_ASKED_WAIT) {
    throw new RunStopped(
      "provider",
      `${label} asks to wait ${Math.ceil(wait / 60_000)} minutes. (${message})`,
    );
  }
}
