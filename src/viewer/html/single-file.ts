import { stripVTControlCharacters } from "node:util";
import { MEGABYTE } from "../../core/input/byte-stream.js";
import { packageVersion } from "../../core/input/package.js";
import { escaped } from "../../render/html.js";
import { number } from "../../render/terminal.js";
import { asTerminal } from "../../render/terminal-document.js";
import type { Contents, Endpoint, Endpoints, Listed, Query, Row } from "../api.js";
import { endpoints, reasonFor } from "../endpoints/endpoints.js";
import { rowKey } from "../select-rows.js";
import type { Site } from "../site/site.js";
import { frame } from "./frame.js";

/** What most mail servers and chat tools still take. */
const USUAL_MEGABYTES = 20;
const MOST_COMPARED = 9;
const MOST_DECISIONS = 50;
/** Of a run's room, what its list may take. The rest is for the records themselves. */
const LIST_SHARE = 0.4;

/** The site's pages as one file. The summaries are always whole, and the records share what room is left. */
export async function singleFile(
  site: Site,
  megabytes = USUAL_MEGABYTES,
): Promise<{ chunks: string[]; runs: number; leftOut: string[] }> {
  const { start, end } = frame(site.title, false);
  const file = new Answered(site);
  const list = await site.list();
  file.add(rowKey("runs", {}), { answer: list });
  const readable = list.runs.filter(({ problem }) => !problem);
  const texts: string[] = [];
  const listable: { run: string; named: Set<unknown> }[] = [];
  for (const { id: run, kind } of readable) {
    await file.ask("brief", { run });
    if (kind === "ledger") {
      await addLedger(file, run);
      continue;
    }
    const page = await file.ask("run", { run });
    if (!page) continue;
    texts.push(stripVTControlCharacters(asTerminal(page.document)));
    await file.ask("peers", { run });
    await file.ask("validation", { run });
    if (page.listed.noun) listable.push({ run, named: new Set(findLinkedRecords(page.document)) });
  }
  await addComparisons(file, readable);
  const plain = `<noscript><p>These pages need JavaScript. Here are the summaries as text.</p><pre>${escaped(texts.join("\n\n\n"))}</pre></noscript>\n`;

  // The smallest first, so that the room they leave goes to the larger.
  listable.sort((a, b) => site.run(a.run).state.bytes - site.run(b.run).state.bytes);
  const fixed = Buffer.byteLength(start + plain + end) + 400 * listable.length;
  for (const [at, { run, named }] of listable.entries())
    await addRecords(file, run, named, (megabytes * MEGABYTE - fixed - file.bytes) / (listable.length - at));

  const contents: Contents = {
    made: new Date().toISOString(),
    version: packageVersion(),
    leftOut: file.leftOut,
  };
  return {
    chunks: [start, plain, dataBlock("contents", contents), ...file.blocks, end],
    runs: list.runs.length,
    leftOut: file.leftOut,
  };
}

/** With no `<`, nothing in it can end the element. A browser doesn't run or parse it. */
function dataBlock(key: string, value: unknown): string {
  return `<script type="application/json" data-key="${escaped(key)}">${JSON.stringify(value).replaceAll("<", "\\u003c")}</script>\n`;
}

class Answered {
  readonly blocks: string[] = [];
  readonly leftOut: string[] = [];
  bytes = 0;

  constructor(readonly site: Site) {}

  async ask<Name extends Endpoint>(endpoint: Name, query: Query): Promise<Endpoints[Name] | undefined> {
    try {
      const answer = await endpoints[endpoint](this.site, query);
      this.add(rowKey(endpoint, query), { answer });
      return answer;
    } catch (error) {
      this.add(rowKey(endpoint, query), { error: reasonFor(error) });
      return undefined;
    }
  }

  /** False if it would take the file past `limit` bytes. */
  add(key: string, value: unknown, limit = Number.POSITIVE_INFINITY): boolean {
    const block = dataBlock(key, value);
    const bytes = this.bytes + Buffer.byteLength(block);
    if (bytes > limit) return false;
    this.blocks.push(block);
    this.bytes = bytes;
    return true;
  }
}

async function addLedger(file: Answered, run: string): Promise<void> {
  const decisions = (await file.ask("ledger", { run }))?.decisions ?? [];
  for (const { entry } of decisions.slice(0, MOST_DECISIONS))
    await file.ask("decision", { run, entry: String(entry) });
  if (decisions.length > MOST_DECISIONS)
    file.leftOut.push(
      `${run}: only the latest ${MOST_DECISIONS} of ${number(decisions.length)} decisions can be opened.`,
    );
}

async function addComparisons(file: Answered, runs: readonly Listed[]): Promise<void> {
  for (const kind of new Set(runs.filter((run) => run.isComparable).map((run) => run.kind))) {
    const alike = runs.filter((run) => run.kind === kind).map(({ id }) => id);
    const latest = alike.slice(0, MOST_COMPARED);
    for (const first of latest)
      for (const second of latest) if (first !== second) await file.ask("comparison", { first, second });
    if (alike.length > latest.length)
      file.leftOut.push(
        `Only the latest ${MOST_COMPARED} of the ${number(alike.length)} ${kind} runs can be compared.`,
      );
  }
}

const URGENT = ["violated", "undetermined", "blocked", "error", "refused", "unreadable", "unscored"];
const MOST_MISFITS = 20;

/** What a reader would open first: harm and unknowns, then whatever is flagged or failed. */
function rankUrgency({ verdict, facets }: Row): number {
  if (URGENT.includes(verdict)) return 3;
  return Number((facets.scanner?.length ?? 0) > 0) + Number(verdict === "failed" || verdict === "wrong");
}

/** Those that a document links to by name. */
function findLinkedRecords(part: unknown): unknown[] {
  if (typeof part !== "object" || part === null) return [];
  return Object.entries(part).flatMap(([key, value]) =>
    key === "record" ? value : findLinkedRecords(value),
  );
}

async function addRecords(file: Answered, run: string, named: Set<unknown>, room: number): Promise<void> {
  const limit = file.bytes + room;
  const index = await file.site
    .run(run)
    .index()
    .catch((error) => void file.add(rowKey("rows", { run }), { error: reasonFor(error) }));
  if (!index) return;
  const ranked = index.rows
    .map((row, position) => ({ row, position, urgency: named.has(row.id) ? 4 : rankUrgency(row) }))
    .sort((a, b) => b.urgency - a.urgency);
  let left = room * LIST_SHARE;
  const cut = ranked.findIndex(({ row }) => {
    left -= Buffer.byteLength(JSON.stringify(row));
    return left < 0;
  });
  const listed = cut < 0 ? ranked : ranked.slice(0, cut);
  const rows = listed.toSorted((a, b) => a.position - b.position).map(({ row }) => row);
  file.add(rowKey("rows", { run }), { answer: { rows, total: ranked.length } });

  let [held, misfits] = [0, 0];
  for (const { row, position } of listed) {
    const key = rowKey("record", { run, id: row.id.toWellFormed() });
    try {
      if (file.add(key, { answer: index.read(position) }, limit)) held++;
      else if (++misfits === MOST_MISFITS) break;
    } catch (error) {
      if (file.add(key, { error: reasonFor(error) }, limit)) held++;
    }
  }
  if (held === ranked.length) return;
  const inList = listed.length < ranked.length ? `${number(listed.length)} are listed, and ` : "";
  file.leftOut.push(
    `${run}: of its ${number(ranked.length)} records, ${inList}${number(held)} can be opened and searched. Violations, unknowns and flagged ones came first. The figures cover them all.`,
  );
}
