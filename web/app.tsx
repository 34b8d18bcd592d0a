import type { VNode } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { toDay } from "../src/core/stats/arithmetic.js";
import type { RunList } from "../src/viewer/api.js";
import { type Address, buildAddress, useAddress, usePlaceOnPage } from "./address.js";
import { LabelPage } from "./pages/audit/label.js";
import { ComparePage } from "./pages/compare.js";
import { DecisionPage } from "./pages/gate/decision.js";
import { LedgerPage } from "./pages/gate/ledger.js";
import { RecordPage } from "./pages/records/record.js";
import { RecordsPage } from "./pages/records/records.js";
import { RunPage } from "./pages/run.js";
import { RunsPage } from "./pages/runs.js";
import { Callout } from "./parts/layout.js";
import { Guarded } from "./parts/loaded.js";
import { ThemeButton } from "./parts/theme-button.js";
import { contents, isServed } from "./source.js";
import { KnownRuns, useAnswer } from "./use-answer.js";

const POLL_MILLISECONDS = 1500;

function useTurns(): number {
  const [turn, setTurn] = useState(0);
  useEffect(() => {
    if (!isServed) return;
    const timer = setInterval(() => document.hidden || setTurn((last) => last + 1), POLL_MILLISECONDS);
    return () => clearInterval(timer);
  }, []);
  return turn;
}

export function App(): VNode {
  const address = useAddress();
  const { answer, error } = useAnswer("runs", {}, useTurns());
  // What is on the screen stays there if the server stops, or has nothing new to say.
  const last = useRef(answer);
  if (answer && JSON.stringify(answer) !== JSON.stringify(last.current)) last.current = answer;
  const list = last.current;
  const { page, query } = address;
  const key = JSON.stringify([page, query.run, query.id, query.entry]);
  usePlaceOnPage(`${key}${query.page}`);
  // So that a poll does not draw a long conversation again.
  const routed = useMemo(
    () =>
      list && (
        <KnownRuns.Provider value={list.runs}>
          <Guarded key={key}>
            <Routed address={address} list={list} />
          </Guarded>
        </KnownRuns.Provider>
      ),
    [list, key, address],
  );
  return (
    <>
      <header class="bar">
        <a class="brand" href={buildAddress("runs")}>
          <svg viewBox="0 0 16 16" aria-hidden="true">
            <rect width="16" height="16" rx="3" />
            <path d="M3 8h10M3 5.5v5M13 5.5v5" />
            <circle cx="7" cy="8" r="2.2" />
          </svg>
          Assayer
        </a>
        <span class="soft clipped">{list?.title}</span>
        <ThemeButton />
      </header>
      <main>
        {error && <Callout tone="bad">{error}</Callout>}
        {routed}
      </main>
      <footer class="soft">
        Intervals are 95%.
        {contents && ` Written by Assayer ${contents.version} on ${toDay(contents.made)}.`}
        {contents && contents.leftOut.length > 0 && (
          <>
            {" "}
            <a href={buildAddress("runs")}>This file leaves some things out.</a>
          </>
        )}
      </footer>
    </>
  );
}

function Routed({ address: { page, query }, list }: { address: Address; list: RunList }): VNode {
  // A file of one run, with any that are within it, opens on that run.
  const [only, other] = list.runs.filter(({ parent }) => parent === undefined);
  const isLone = !isServed && !other && !location.hash && only && !only.problem;
  const { run = isLone ? only.id : "" } = query;
  if (page === "run" || isLone)
    return list.runs.find(({ id }) => id === run)?.kind === "ledger" ? (
      <LedgerPage run={run} />
    ) : (
      <RunPage run={run} query={query} />
    );
  if (page === "records") return <RecordsPage run={run} query={query} />;
  if (page === "record") return <RecordPage run={run} query={query} />;
  if (page === "compare") return <ComparePage query={query} />;
  if (page === "label") return <LabelPage run={run} query={query} />;
  if (page === "decision") return <DecisionPage run={run} entry={query.entry ?? ""} />;
  return <RunsPage list={list} />;
}
