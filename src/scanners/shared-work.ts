/**
 * Remembers the latest result, since the scanners take one transcript in turn. A WeakMap would keep
 * each transcript alive until a full collection, which costs more than the work that it saves.
 */
export function sharedWork<Key extends object, Result>(work: (key: Key) => Result): (key: Key) => Result {
  let latest: { key: Key; result: Result } | undefined;
  return (key) => {
    if (latest?.key !== key) latest = { key, result: work(key) };
    return latest.result;
  };
}
