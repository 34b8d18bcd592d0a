// Where answers come from: the server, or the data blocks of a single file.
import type { Changes, Contents, Endpoint, Endpoints, Query, Row, Shown } from "../src/viewer/api.js";
import { rowKey, searcher, selectRows } from "../src/viewer/select-rows.js";

type Reply<Answer> = { answer: Answer; error?: undefined } | { error: string };

const blocks = new Map(
  Array.from(document.querySelectorAll<HTMLElement>("script[data-key]"), (block) => [
    block.dataset.key,
    block,
  ]),
);

function held<Value>(key: string): Value | undefined {
  const text = blocks.get(key)?.textContent;
  return text ? JSON.parse(text) : undefined;
}

export const contents = held<Contents>("contents");
export const isServed = contents === undefined;

function answerIn<Answer>(reply: Reply<Answer> | undefined): Answer {
  if (!reply) throw new Error("This is not in this file. `assayer view` shows all of a run.");
  if (reply.error !== undefined) throw new Error(reply.error);
  return reply.answer;
}

function heldRows(query: Query): Endpoints["rows"] {
  const { run = "", q = "" } = query;
  const { rows, total } = answerIn(held<Reply<{ rows: Row[]; total: number }>>(rowKey("rows", { run })));
  if (!q.trim()) return selectRows(rows, query, total);
  const test = searcher(q);
  const recordOf = ({ id }: Row): Shown | undefined =>
    held<{ answer?: Shown }>(rowKey("record", { run, id: id.toWellFormed() }))?.answer;
  return selectRows(
    rows.flatMap((row) => test(row, recordOf(row)) ?? []),
    query,
    total,
  );
}

export const canOpen = (run: string, id: string): boolean =>
  isServed || blocks.has(rowKey("record", { run, id: id.toWellFormed() }));

/** What a file holds of a run that it was too small for. */
export function partHeld(run: string): { listed: number; opened: number; total: number } | undefined {
  const list = held<{ answer?: { rows: Row[]; total: number } }>(rowKey("rows", { run }))?.answer;
  const opened = list?.rows.filter(({ id }) => canOpen(run, id)).length ?? 0;
  return list && opened < list.total ? { listed: list.rows.length, opened, total: list.total } : undefined;
}

async function request<Answer>(path: string, options: RequestInit): Promise<Answer> {
  const response = await fetch(`api/${path}`, options).catch(() => {
    throw new Error("The viewer does not answer. Is `assayer view` still running?");
  });
  return answerIn<Answer>(await response.json());
}

let briefs: Promise<unknown> = Promise.resolve();

export async function ask<Name extends Endpoint>(
  endpoint: Name,
  query: Query,
  signal: AbortSignal,
): Promise<Endpoints[Name]> {
  if (!isServed)
    return endpoint === "rows"
      ? (heldRows(query) as Endpoints[Name])
      : answerIn(held<Reply<Endpoints[Name]>>(rowKey(endpoint, query)));
  const send = (): Promise<Endpoints[Name]> =>
    request(`${endpoint}?${new URLSearchParams(query)}`, { signal });
  if (endpoint !== "brief") return send();
  // One at a time, so that a run that is clicked on doesn't wait for the whole list to be summed up.
  const sent = briefs.then(send);
  briefs = sent.catch(() => undefined);
  return sent;
}

export function change<Name extends keyof Changes>(name: Name, body: Changes[Name]): Promise<null> {
  return request(name, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });
}
