const listeners = new WeakMap<AbortSignal, Set<() => void>>();

/** Gives the function that ends the listening. A signal's own list is searched at each change, which is slow with thousands. */
export function onAbort(signal: AbortSignal | undefined, listener: () => void): () => void {
  if (!signal) return () => undefined;
  const all = listeners.get(signal) ?? new Set();
  if (!listeners.has(signal)) {
    listeners.set(signal, all);
    signal.addEventListener("abort", () => {
      for (const each of all) each();
    });
  }
  all.add(listener);
  return () => void all.delete(listener);
}
