import { once } from "node:events";
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { readEpisode, report } from "../any-run.js";
import { InputError } from "../core/input/errors.js";
import { episodeText } from "../evals/redteam/episode-text.js";
import type { ExportOptions } from "../export-report.js";
import { loadKind, type RunSummary } from "../registry.js";
import { counted, shellPath } from "../render/terminal.js";
import { summaryText } from "../report/run-summary.js";
import { exportHtml, exportPages, type HtmlOptions, view } from "../viewer/viewer.js";
import { EXIT, print } from "./output.js";
import { sayWritten, writeExports } from "./write-exports.js";

interface ReportFlags extends ExportOptions, HtmlOptions {
  html?: string;
  episode?: string;
  json?: boolean;
}

export async function reportCommand(run: string, flags: ReportFlags): Promise<void> {
  const { html, markdown, junit, sarif, csv } = flags;
  if (flags.episode !== undefined) return print(await readEpisode(run, flags.episode), episodeText, flags);
  if (html === undefined && flags.maxMegabytes !== undefined)
    throw new InputError("--max-megabytes needs --html.");
  const others = [markdown, junit, sarif, csv].filter((path) => path !== undefined);
  if (html !== undefined && others.some((path) => resolve(path) === resolve(html)))
    throw new InputError(`${html}: two formats can't go to one file`);
  if (html !== undefined && others.length === 0 && !existsSync(join(run, "run.json"))) {
    const written = await exportHtml(run, html, flags);
    sayWritten(written.file, written.leftOut);
    return print(written, ({ runs }) => `It holds ${counted(runs, "run")}.`, flags);
  }
  const writePages = async (made?: RunSummary): Promise<void> => {
    if (html === undefined) return;
    const { file, leftOut } = await exportPages(run, html, flags, made);
    sayWritten(file, leftOut);
  };
  const summary = await report(run).catch(async (error) => {
    // The pages show what can be read of a damaged run.
    if (error instanceof InputError && existsSync(join(run, "run.json"))) await writePages();
    throw error;
  });
  await writeExports(summary, flags);
  await writePages(summary);
  const text = await summaryText(summary);
  print(summary, () => text, flags);
  const { isSettled = ({ status }: RunSummary) => status === "passed" } = await loadKind(summary.kind, run);
  if (!isSettled(summary)) process.exitCode = EXIT.inconclusive;
}

export async function viewCommand(folder: string, flags: { port?: number; json?: boolean }): Promise<void> {
  const { url, close } = await view(folder, flags);
  const stopped = Promise.race([once(process, "SIGINT"), once(process, "SIGTERM")]);
  print(
    { url, folder: resolve(folder) },
    () => `The runs in ${shellPath(resolve(folder))} are at ${url}\nCtrl-C stops the viewer.`,
    flags,
  );
  await stopped;
  await close();
}
