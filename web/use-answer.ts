import { createContext } from "preact";
import { useContext, useEffect, useRef, useState } from "preact/hooks";
import type { Endpoint, Endpoints, Listed, Query } from "../src/viewer/api.js";
import { rowKey } from "../src/viewer/select-rows.js";
import { ask } from "./source.js";

export const KnownRuns = createContext<readonly Listed[]>([]);

export const useListed = (run: string | undefined): Listed | undefined =>
  useContext(KnownRuns).find(({ id }) => id === run);

export interface Asked<Answer> {
  answer?: Answer;
  error?: string;
}

const MOST_KEPT = 200;
/** Shown at once on going back, while the question is asked again. */
const kept = new Map<string, unknown>();
/** These change with no change to a run's records, so an old answer would mislead. */
const UNKEPT: readonly Endpoint[] = ["labelling", "validation", "decision"];

function keep(key: string, answer: unknown): void {
  kept.delete(key);
  kept.set(key, answer);
  if (kept.size > MOST_KEPT) kept.delete(kept.keys().next().value ?? "");
}

/** Asks again when the run's records change, or `turn` does. */
export function useAnswer<Name extends Endpoint>(
  endpoint: Name,
  query: Query,
  turn = 0,
): Asked<Endpoints[Name]> {
  const key = rowKey(endpoint, query);
  const run = useListed(query.run);
  const version = `${run?.stamp} ${run?.isLive} ${turn}`;
  const [latest, setLatest] = useState<Asked<Endpoints[Name]> & { key: string }>();
  const wanted = useRef({ endpoint, query, version });
  wanted.current = { endpoint, query, version };
  const refresh = useRef<(version: string) => void>(() => undefined);

  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    let asked: string | undefined;
    let isBusy = false;
    // A slow answer is waited for. Were it dropped for each newer version, a live run would never show.
    refresh.current = async () => {
      if (isBusy) return;
      isBusy = true;
      while (!signal.aborted && asked !== wanted.current.version) {
        const { endpoint: name, query: own, version: now } = wanted.current;
        asked = now;
        const result: Asked<Endpoints[Name]> = await ask(name, own, signal).then(
          (answer) => ({ answer }),
          (error: Error) => ({ error: error.message }),
        );
        if (signal.aborted) return;
        if (!UNKEPT.includes(name)) keep(key, result.answer);
        setLatest({ key, ...result });
      }
      isBusy = false;
    };
    refresh.current(wanted.current.version);
    return () => controller.abort();
  }, [key]);
  useEffect(() => void refresh.current(version), [version]);

  return latest?.key === key ? latest : { answer: kept.get(key) as Endpoints[Name] | undefined };
}
