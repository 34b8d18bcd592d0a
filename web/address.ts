// A page and its filters live after the #, so that the single file has the same addresses as the server.
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { Filter } from "../src/render/document.js";
import type { Query } from "../src/viewer/api.js";

export type Page = "runs" | "run" | "records" | "record" | "compare" | "label" | "decision";
export type { Filter };

export function buildAddress(page: Page, query: Filter = {}): string {
  const given = Object.entries(query).filter((entry): entry is [string, string] => entry[1] !== undefined);
  return `#${page}${given.length > 0 ? `?${new URLSearchParams(given)}` : ""}`;
}

export interface Address {
  page: string;
  query: Query;
}

function current(): Address {
  const [, page, search] = /^#?([^?]*)(.*)$/s.exec(location.hash) ?? [];
  return { page: page || "runs", query: Object.fromEntries(new URLSearchParams(search)) };
}

export function useAddress(): Address {
  const [address, setAddress] = useState(current);
  useEffect(() => {
    const follow = (): void => setAddress(current());
    const keepPlace = (): void => history.replaceState({ scrollY }, "");
    history.scrollRestoration = "manual";
    addEventListener("hashchange", follow);
    addEventListener("click", keepPlace, true);
    follow();
    return () => {
      removeEventListener("hashchange", follow);
      removeEventListener("click", keepPlace, true);
    };
  }, []);
  return address;
}

/** A new page starts at its top, and one that is gone back to starts where it was left. */
export function usePlaceOnPage(key: string): void {
  useLayoutEffect(() => {
    if (key) scrollTo(0, history.state?.scrollY ?? 0);
  }, [key]);
}

/** Where a mark leads. `count` is how many records it promises there. */
export interface Lead {
  href: string;
  count?: number;
}

export const toRun = (run: string): Lead => ({ href: buildAddress("run", { run }) });

export const toDecision = (run: string, entry: number): Lead => ({
  href: buildAddress("decision", { run, entry: String(entry) }),
});

export const toRecord = (run: string, id: string, at?: number | null): Lead => ({
  href: buildAddress("record", { run, id: id.toWellFormed(), at: at?.toString() }),
});

export const toRecords = (run: string, filter: Filter = {}, count?: number): Lead => ({
  href: buildAddress("records", { run, ...filter }),
  count,
});
