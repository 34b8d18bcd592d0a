import { onAbort } from "./on-abort.js";

export interface TimeSettings {
  /** Seconds to wait for an answer. */
  timeout?: number;
  signal?: AbortSignal;
}

/** What a function returned. If that is a promise, it is given up at the timeout or the signal. */
export function inTime<Answer>(
  answer: Answer,
  { timeout, signal }: TimeSettings,
  tooLate = "it gave no answer in",
): Answer {
  if (!(answer instanceof Promise)) return answer;
  return new Promise((resolve, reject) => {
    const giveUp = (): void => settle(reject)(new Error(`${tooLate} ${timeout} s`));
    const timer = timeout === undefined ? undefined : setTimeout(giveUp, timeout * 1000);
    const stopListening = onAbort(signal, giveUp);
    const settle = (how: (value: unknown) => void) => (value: unknown) => {
      clearTimeout(timer);
      stopListening();
      how(value);
    };
    answer.then(settle(resolve), settle(reject));
    if (signal?.aborted) giveUp();
  }) as Answer;
}
