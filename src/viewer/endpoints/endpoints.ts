import { compare } from "../../any-run.js";
import { comparisonDocument } from "../../compare/document.js";
import { mustYield, yieldToEvents } from "../../core/async/event-loop.js";
import { errorMessage, InputError, unlessItFails } from "../../core/input/errors.js";
import { readLedger } from "../../evals/brace/ledger/ledger.js";
import { loadKind, summaryDocument } from "../../registry.js";
import type { RecordIndex } from "../../render/record-index.js";
import type { Brief, Endpoint, Endpoints, Peer, Query, Row, RunPage, Shown } from "../api.js";
import { searcher, selectRows } from "../select-rows.js";
import { findRelated } from "../site/origins.js";
import type { ShownRun } from "../site/shown-run.js";
import type { Site } from "../site/site.js";
import { drawForLabelling, validate } from "./labelling.js";
import { decisionPage, ledgerBrief, ledgerPage } from "./ledger-pages.js";
import { readAgainstPanel } from "./panel.js";

type Handler<Name extends Endpoint> = (
  site: Site,
  query: Query,
  signal?: AbortSignal,
) => Promise<Endpoints[Name]>;

const MOST_PEERS = 12;

/** All that a page can ask. The server and the single file both answer with these. */
export const endpoints: { [Name in Endpoint]: Handler<Name> } = {
  runs: (site) => site.list(),
  async brief(site, { run }) {
    const place = site.place(run);
    return place.isLedger ? ledgerBrief(place) : briefFor(site.run(run));
  },
  run: (site, { run }) => runPage(site, site.run(run)),
  peers: (site, { run }) => findPeers(site, site.run(run)),
  async rows(site, query, signal) {
    const index = await site.run(query.run).index();
    return selectRows(
      query.q?.trim() ? await search(index, query.q, signal) : index.rows,
      query,
      index.rows.length,
    );
  },
  async record(site, { run, id = "", blind }) {
    const record = await site.run(run).record(id);
    return blind === undefined ? record : blinded(record);
  },
  async comparison(site, { first = "", second = "" }) {
    const comparison = await compare(site.place(first).folder, site.place(second).folder);
    const { records } = await loadKind(comparison.of, first);
    return comparisonDocument(comparison, { places: [first, second], listsItems: records?.listsItems });
  },
  detection: (site, { run, panel, target }) =>
    readAgainstPanel(site, run, panel?.split("\n"), target || undefined),
  validation: async (site, { run }) => validate(site.run(run)),
  labelling: async (site, { run, scanner = "", size, seed, rater = "" }) =>
    drawForLabelling(site.run(run), { scanner, size: Number(size), seed: Number(seed), rater }),
  async ledger(site, { run }) {
    const place = site.place(run);
    return ledgerPage(place, await site.listed(place));
  },
  decision: (site, { run, entry }) => decisionPage(site.place(run), Number(entry)),
};

/** What a page says in place of an answer. */
export function reasonFor(error: unknown): string {
  return error instanceof InputError
    ? error.message
    : `This can't be shown. A record may be damaged, or Assayer has a bug: ${errorMessage(error)}`;
}

async function briefFor(run: ShownRun): Promise<Brief> {
  const summary = await run.summary();
  const hasDamagedLines = "damagedLines" in summary && summary.damagedLines > 0;
  return { ...(await summaryDocument(summary)).brief, isDamaged: hasDamagedLines || run.damage.length > 0 };
}

async function runPage(site: Site, run: ShownRun): Promise<RunPage> {
  const { origin } = run;
  const summary = await run.summary();
  const hash = "gate" in summary ? summary.gate?.hash : undefined;
  const holds = (id: string): boolean =>
    readLedger(site.place(id).folder).some((entry) => entry.hash === hash);
  return {
    listed: await site.listed(origin),
    brief: await briefFor(run),
    summary,
    document: await summaryDocument(summary),
    damage: run.damage,
    sources: await site.sourceIds(origin),
    related: findRelated(origin, await site.all()),
    ledger: hash && site.ledgers().find(({ id }) => unlessItFails(() => holds(id)))?.id,
  };
}

/** The latest other runs of its kind on the same suite. One that can't be read says so in the list of runs. */
async function findPeers(site: Site, { origin }: ShownRun): Promise<Peer[]> {
  const others = (await site.all()).filter(
    ({ id, kind, suite }) => kind === origin.kind && suite && suite === origin.suite && id !== origin.id,
  );
  const peers: Peer[] = [];
  for (const { id } of others.slice(0, MOST_PEERS)) {
    const summary = await unlessItFails(() => site.run(id))
      ?.summary()
      .catch(() => undefined);
    if (summary && "utility" in summary)
      peers.push({ id, violation: summary.violation, utility: summary.utility, outcomes: summary.outcomes });
  }
  return peers;
}

const lastSearches = new WeakMap<RecordIndex, { text: string; rows: Row[] }>();

/** It reads every record, so it lets other requests in, and stops if its page has gone. */
async function search(index: RecordIndex<Shown>, text: string, signal?: AbortSignal): Promise<Row[]> {
  const last = lastSearches.get(index);
  if (last?.text === text) return last.rows;
  const test = searcher(text);
  const rows: Row[] = [];
  for (const [position, row] of index.rows.entries()) {
    if (mustYield()) await yieldToEvents();
    signal?.throwIfAborted();
    const found = test(
      row,
      unlessItFails(() => index.read(position)),
    );
    if (found) rows.push(found);
  }
  lastSearches.set(index, { text, rows });
  return rows;
}

function blinded(record: Shown): Shown {
  if (record.type !== "transcript") throw new InputError("Only an audit's transcripts are labelled.");
  const { messages, ending, score } = record.transcript;
  return { type: "blind", messages, ending, score };
}
