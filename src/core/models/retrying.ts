import { setTimeout as sleep } from "node:timers/promises";
import { inTime } from "../async/in-time.js";
import { RunStopped } from "../async/run-stopped.js";
import { errorCode, InputError } from "../input/errors.js";
import { extended } from "../input/plain-data.js";
import { classify, type Failure } from "./failure.js";
import type { ModelReply, ModelRequest } from "./model.js";
import type { ModelSettings } from "./settings.js";
import { Throttle, type Turns } from "./throttle.js";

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
  let hasWorked = false;
  let givenUp = 0;
  let refusedInARow = 0;

  return async (request) => {
    for (let retries = 0; ; retries++) {
      const leave = await throttle.enter(request.signal);
      let failure: Failure;
      let isUnreachable: boolean;
      try {
        const reply = await sendInTime(send, request, policy.timeout);
        hasWorked = true;
        refusedInARow = 0;
        leave("replied");
        return reply;
      } catch (error) {
        failure = classify(error);
        isUnreachable = UNREACHABLE.test(errorCode((error as Error | undefined)?.cause) ?? "");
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

/** Also ends a request to a model that ignores its signal. */
async function sendInTime<Request extends ModelRequest>(
  send: (request: Request) => Promise<ModelReply>,
  request: Request,
  timeout: number,
): Promise<ModelReply> {
  // On Node 20, `AbortSignal.any` would leave a little of each request on the run's signal for good.
  const attempt = new AbortController();
  try {
    const reply = send(extended(request, { signal: attempt.signal }) as Request);
    return await inTime(reply, { timeout, signal: request.signal }, "no reply within the timeout of");
  } catch (error) {
    attempt.abort();
    throw error;
  }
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
