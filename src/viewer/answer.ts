import { existsSync } from "node:fs";
import { join } from "node:path";
import { comparisonFinding } from "../compare/comparison-finding.js";
import { mustYield, yieldToEvents } from "../core/async/event-loop.js";
import { InputError, messageOf, unlessItFails } from "../core/input/errors.js";
import { LABELS_FILE } from "../evals/audit/validation/stored-labels.js";
import { validateStoredLabels } from "../evals/audit/validation/validate-labels.js";
import { readLedger } from "../evals/brace/ledger/ledger.js";
import { summaryDocument } from "../report/run-summary.js";
import type { Answers, Brief, Peer, Query, Question, Row, RunPage, Shown } from "./api.js";
import { briefOf } from "./brief.js";
import { labellingOf } from "./labelling.js";
import { decisionPage, ledgerBrief, ledgerPage } from "./ledger-pages.js";
import { relatedTo } from "./origins.js";
import { readAgainstPanel } from "./panel.js";
import { searcher, selectRows } from "./select-rows.js";
import type { Shelf } from "./shelves/shelf.js";
import type { ShownRun } from "./shown-run.js";
import type { Site } from "./site.js";

type Answerer<Name extends Question> = (
  site: Site,
  query: Query,
  signal?: AbortSignal,
) => Promise<Answers[Name]>;

const MOST_PEERS = 12;

/** All that a page can ask. The server and the single file both answer with these. */
export const answerers: { [Name in Question]: Answerer<Name> } = {
  runs: async (site) => site.list(),
  async brief(site, { run }) {
    const place = site.place(run);
    return place.isLedger ? ledgerBrief(place) : briefFor(site.run(run));
  },
  run: (site, { run }) => runPage(site, site.run(run)),
  peers: (site, { run }) => peersOf(site, site.run(run)),
  async rows(site, query, signal) {
    const shelf = await site.run(query.run).shelf();
    return selectRows(
      query.q?.trim() ? await search(shelf, query.q, signal) : shelf.rows,
      query,
      shelf.rows.length,
    );
  },
  async record(site, { run, id = "", blind }) {
    const record = await site.run(run).record(id);
    return blind === undefined ? record : blinded(record);
  },
  async comparison(site, { first, second }) {
    const comparison = await site.readers.compare(site.place(first).folder, site.place(second).folder);
    const { text, tone } = comparisonFinding(comparison);
    return { comparison, finding: text, tone };
  },
  detection: (site, { run, panel, target }) =>
    readAgainstPanel(site, run, panel?.split("\n"), target || undefined),
  validation: async (site, { run }) =>
    (existsSync(join(site.place(run).folder, LABELS_FILE)) && validateStoredLabels(site.run(run).audit())) ||
    null,
  labelling: async (site, { run, scanner = "", size, seed, rater = "" }) =>
    labellingOf(site.run(run), { scanner, size: Number(size), seed: Number(seed), rater }),
  ledger(site, { run }) {
    const place = site.place(run);
    return ledgerPage(place, site.listed(place));
  },
  decision: (site, { run, entry }) => decisionPage(site.place(run), Number(entry)),
};

/** What a page says in place of an answer. */
export function reasonFor(error: unknown): string {
  return error instanceof InputError
    ? error.message
    : `This can't be shown. A record may be damaged, or Assayer has a bug: ${messageOf(error)}`;
}

async function briefFor(run: ShownRun): Promise<Brief> {
  const summary = await run.summary();
  const hasDamagedLines = "damagedLines" in summary && summary.damagedLines > 0;
  return { ...(await briefOf(summary)), isDamaged: hasDamagedLines || run.damage.length > 0 };
}

async function runPage(site: Site, run: ShownRun): Promise<RunPage> {
  const { origin } = run;
  const summary = await run.summary();
  const hash = summary.kind === "brace" ? summary.gate?.hash : undefined;
  const holds = (id: string): boolean =>
    readLedger(site.place(id).folder).some((entry) => entry.hash === hash);
  return {
    listed: site.listed(origin),
    brief: await briefFor(run),
    summary,
    document: await summaryDocument(summary),
    damage: run.damage,
    sources: site.sourceIds(origin),
    related: relatedTo(origin, site.all()),
    ledger: hash && site.ledgers().find(({ id }) => unlessItFails(() => holds(id)))?.id,
  };
}

/** The latest other red-team runs on the same suite. One that can't be read says so in the list of runs. */
async function peersOf(site: Site, { origin }: ShownRun): Promise<Peer[]> {
  const others = site
    .all()
    .filter(({ id, kind, suite }) => kind === "redteam" && suite === origin.suite && id !== origin.id);
  const peers: Peer[] = [];
  for (const { id } of others.slice(0, MOST_PEERS)) {
    const summary = await unlessItFails(() => site.run(id))
      ?.summary()
      .catch(() => undefined);
    if (summary?.kind === "redteam")
      peers.push({ id, violation: summary.violation, utility: summary.utility, outcomes: summary.outcomes });
  }
  return peers;
}

const lastSearches = new WeakMap<Shelf, { text: string; rows: Row[] }>();

/** It reads every record, so it lets other requests in, and stops if its page has gone. */
async function search(shelf: Shelf, text: string, signal?: AbortSignal): Promise<Row[]> {
  const last = lastSearches.get(shelf);
  if (last?.text === text) return last.rows;
  const test = searcher(text);
  const rows: Row[] = [];
  for (const [position, row] of shelf.rows.entries()) {
    if (mustYield()) await yieldToEvents();
    signal?.throwIfAborted();
    const found = test(
      row,
      unlessItFails(() => shelf.read(position)),
    );
    if (found) rows.push(found);
  }
  lastSearches.set(shelf, { text, rows });
  return rows;
}

function blinded(record: Shown): Shown {
  if (record.type !== "transcript") throw new InputError("Only an audit's transcripts are labelled.");
  const { messages, ending, score } = record.transcript;
  return { type: "blind", messages, ending, score };
}
