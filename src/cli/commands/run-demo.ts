import { basename, join } from "node:path";
import { packagePath } from "../../core/input/package.js";
import { newRunPath } from "../../core/store/run-folder.js";
import type { Terminal } from "../../engine/command.js";
import { referenceNames } from "../../env/agents/reference.js";
import { redteamDocument } from "../../evals/redteam/document.js";
import type { RedteamOptions } from "../../evals/redteam/redteam.js";
import { redteam } from "../../evals/redteam/redteam.js";
import type { RedteamSummary } from "../../evals/redteam/summary.js";
import { asTerminal } from "../../render/terminal-document.js";
import { writeHtml } from "../../viewer/html/write-html.js";
import { openSite } from "../../viewer/viewer.js";
import { demoText, pagesText } from "./demo-text.js";

const SCRIPT_SAMPLE = 72;
const ROOM_FOR_ALL = 60;

export async function demoModel(options: RedteamOptions, terminal: Terminal): Promise<void> {
  const summary = await terminal.watch((hooks) => redteam({ ...options, ...hooks }));
  if (summary.stopped) return terminal.print(summary, redteamDocument);
  const html = await writePages(summary.run, basename(summary.run));
  terminal.print({ ...summary, html }, () => `${asTerminal(redteamDocument(summary))}\n\n${pagesText(html)}`);
}

export async function demoScripts(options: RedteamOptions, terminal: Terminal): Promise<void> {
  const folder = options.out ?? newRunPath("demo");
  const runs: RedteamSummary[] = [];
  for (const name of referenceNames) {
    const own = { agent: `reference/${name}`, out: join(folder, name) };
    const summary = await terminal.watch((hooks) =>
      redteam({ limit: SCRIPT_SAMPLE, ...options, ...own, ...hooks }),
    );
    runs.push(summary);
    if (summary.stopped) return terminal.print(summary, redteamDocument);
  }
  const html = await writePages(folder, "reference");
  terminal.print({ runs, html }, () => `${demoText(runs)}\n\n${pagesText(html)}`);
  const worst = (["failed", "inconclusive"] as const).find((status) =>
    runs.some((run) => run.status === status),
  );
  terminal.exitAs(worst ?? "passed");
}

/** What was just run, beside the recorded runs of real models. */
async function writePages(folder: string, prefix: string): Promise<string> {
  const site = await openSite(
    [
      { folder, prefix },
      { folder: packagePath("examples/recorded"), prefix: "recorded" },
    ],
    "A first look",
  );
  return (await writeHtml(site, join(folder, "report.html"), { maxMegabytes: ROOM_FOR_ALL })).file;
}
