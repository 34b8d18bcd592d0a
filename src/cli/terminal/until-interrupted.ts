const SIGNALS = ["SIGINT", "SIGTERM"] as const;

/** Lets Ctrl-C ask `work` to stop. A second one ends the process at once. */
export async function untilInterrupted<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const interrupt = new AbortController();
  const abort = (): void => interrupt.abort();
  for (const signal of SIGNALS) process.once(signal, abort);
  try {
    return await work(interrupt.signal);
  } finally {
    for (const signal of SIGNALS) process.off(signal, abort);
  }
}
