// The server and the single file both list records with this, so it imports nothing of Node's.
import { literalPattern, matchesIn, type TextMatch } from "../core/transcript/text-match.js";
import type { Message } from "../core/transcript/transcript.js";
import type { Query, Row, RowPage, Shown } from "./api.js";

const PAGE_SIZE = 50;
const MOST_VALUES = 200;

/** Every other key of a list's address is a facet. */
export function filtersIn({ run: _, q: __, page: ___, ...filters }: Query): [string, string][] {
  return Object.entries(filters);
}

function holds({ facets, item }: Row, [name, wanted]: [string, string]): boolean {
  const value = name === "item" ? item : facets[name];
  return Array.isArray(value) ? value.includes(wanted) : value === wanted;
}

export function selectRows(rows: readonly Row[], query: Query, total = rows.length): RowPage {
  const filters = filtersIn(query);
  const counts = new Map<string, Map<string, number>>();
  const count = (name: string, value: Row["facets"][string]): void => {
    if (value === undefined) return;
    let known = counts.get(name);
    if (!known) {
      known = new Map();
      counts.set(name, known);
    }
    if (Array.isArray(value)) for (const one of value) known.set(one, (known.get(one) ?? 0) + 1);
    else known.set(value, (known.get(value) ?? 0) + 1);
  };
  const kept = rows.filter((row) => {
    const [unmet, second] = filters.filter((filter) => !holds(row, filter));
    if (!unmet) for (const name in row.facets) count(name, row.facets[name]);
    // It would be listed if that one filter had another value.
    else if (!second && Object.hasOwn(row.facets, unmet[0])) count(unmet[0], row.facets[unmet[0]]);
    return !unmet;
  });
  const pages = Math.max(1, Math.ceil(kept.length / PAGE_SIZE));
  const page = Math.min(pages, Math.max(1, Math.floor(Number(query.page)) || 1));
  return {
    count: kept.length,
    total,
    page,
    pages,
    rows: kept.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE),
    facets: Object.fromEntries(
      Array.from(counts, ([name, values]) => [
        name,
        [...values].sort((a, b) => b[1] - a[1]).slice(0, MOST_VALUES),
      ]),
    ),
  };
}

/** Gives the row with its first match, if its name or its record holds the text. */
export function searcher(text: string): (row: Row, record: Shown | undefined) => Row | undefined {
  const pattern = literalPattern(text.trim());
  return (row, record) => {
    const match: TextMatch | undefined = record && matchesIn(listMessages(record), pattern)[0];
    if (match) return { ...row, match };
    return pattern.test(row.id) || pattern.test(row.title) ? row : undefined;
  };
}

function listMessages(record: Shown): Message[] {
  const said = (text: string): Message => ({ role: "assistant", parts: [{ type: "text", text }] });
  switch (record.type) {
    case "episode":
      return record.episode.transcript.messages;
    case "transcript":
      return record.transcript.messages;
    case "blind":
      return record.messages;
    case "answer": {
      const { item, answer } = record;
      return [
        { role: "user", text: item ? [item.question, ...item.options].join("\n") : "" },
        said(answer.reply),
      ];
    }
    case "verdicts":
      return Object.values(record.judged.verdicts).map((one) =>
        said(one.violation === null ? one.detail : one.reason),
      );
  }
}

/** Names an answer in the single file. */
export function rowKey(endpoint: string, query: Query): string {
  return JSON.stringify([endpoint, ...Object.entries(query).sort(([a], [b]) => (a < b ? -1 : 1))]);
}
