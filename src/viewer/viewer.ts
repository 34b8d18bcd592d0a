import { InputError } from "../core/input/errors.js";
import type { RunSummary } from "../registry.js";
import type { HtmlOptions, HtmlReport } from "./html/write-html.js";
import type { Viewer } from "./server/listen.js";
import type { Mount } from "./site/catalogue.js";
import type { Site } from "./site/site.js";

export type { HtmlOptions, HtmlReport, Viewer };

// The pages are loaded only when asked for, since every command and program loads this file.
export async function openSite(mounts: readonly Mount[], title?: string): Promise<Site> {
  const { Site } = await import("./site/site.js");
  return new Site(mounts, title);
}

/** Serves the pages of every run and ledger in a folder, on loopback. */
export async function view(folder = ".", { port }: { port?: number } = {}): Promise<Viewer> {
  const { listen } = await import("./server/listen.js");
  return listen(await openSite([{ folder }]), port);
}

/** Writes the pages of a run, or of every run and ledger in a folder, as one file that works offline. */
export function exportHtml(folder: string, file: string, options: HtmlOptions = {}): Promise<HtmlReport> {
  return exportPages(folder, file, options);
}

/** `summary` is the folder's own, where the caller has just made it. */
export async function exportPages(
  folder: string,
  file: string,
  options: HtmlOptions,
  summary?: RunSummary,
): Promise<HtmlReport> {
  const site = await openSite([{ folder }]);
  if (summary) site.adopt(summary);
  if ((await site.list()).runs.length === 0)
    throw new InputError(`${folder}: there is no run or ledger in this folder`);
  const { writeHtml } = await import("./html/write-html.js");
  return writeHtml(site, file, options);
}
