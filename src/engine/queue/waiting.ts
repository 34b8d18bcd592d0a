// A command waits for as long as the server is away, so whoever awaits one needs a way out.

import { inTime } from "../../core/async/in-time.js";
import { onAbort } from "../../core/async/on-abort.js";

/** For tidying up, where neither failure nor silence matters. */
export async function ifAnswered(work: Promise<unknown>, milliseconds = 2000): Promise<void> {
  await inTime(work, { timeout: milliseconds / 1000 }).catch(() => undefined);
}

export function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    work.then(resolve, reject).finally(onAbort(signal, abort));
  });
}
