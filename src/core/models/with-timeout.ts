import { getEventListeners } from "node:events";
import { onAbort } from "../async/on-abort.js";
import { extended } from "../input/plain-data.js";
import type { ModelReply, ModelRequest } from "./model.js";

/** Also ends a request to a model that ignores its signal. */
export function withTimeout<Request extends ModelRequest>(
  send: (request: Request) => Promise<ModelReply>,
  seconds: number,
): typeof send {
  // A new signal for each request is a twentieth of a short request's CPU on Node 20.
  const spare: AbortController[] = [];
  return (request) =>
    new Promise((resolve, reject) => {
      const controller = spare.pop() ?? new AbortController();
      const { signal } = controller;
      const tidy = (): void => {
        clearTimeout(timer);
        stopListening();
      };
      const giveUp = (): void => {
        tidy();
        reject(new Error(`no reply within the timeout of ${seconds} s`));
        controller.abort();
      };
      const timer = setTimeout(giveUp, seconds * 1000);
      const stopListening = onAbort(request.signal, giveUp);
      const end =
        <Value>(settle: (value: Value) => void) =>
        (value: Value): void => {
          tidy();
          if (!signal.aborted && getEventListeners(signal, "abort").length === 0) spare.push(controller);
          settle(value);
        };
      send(extended(request, { signal }) as Request).then(end(resolve), end(reject));
    });
}
