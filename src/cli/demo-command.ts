import { basename, join } from "node:path";
import { packagePath } from "../core/input/package.js";
import { newRunPath } from "../core/store/run-folder.js";
import { referenceNames } from "../env/agents/reference.js";
import { redteamDocument } from "../evals/redteam/document.js";
import { redteam } from "../evals/redteam/redteam.js";
import type { RedteamSummary } from "../evals/redteam/summary.js";
import { asTerminal } from "../render/terminal-document.js";
import { writeHtml } from "../viewer/html/write-html.js";
import { siteOf } from "../viewer/viewer.js";
import { demoText, pagesText } from "./demo-text.js";
import { EXIT, print } from "./output.js";
import { redteamCommand } from "./redteam-command.js";
import { type RedteamFlags, runSettings } from "./run-settings.js";
import { watchRun } from "./watch-run.js";

// Enough for every strategy. With a control for each, it is few enough for a model on a laptop.
const MODEL_SAMPLE = 30;
const SCRIPT_SAMPLE = 240;
const ROOM_FOR_ALL = 60;

export async function demoCommand(suites: string[], flags: RedteamFlags): Promise<void> {
  if (flags.dryRun) return redteamCommand(suites, { limit: MODEL_SAMPLE, ...flags });
  const play = (changes: RedteamFlags, out?: string): Promise<RedteamSummary> => {
    const settings = runSettings(suites, changes);
    return watchRun((hooks) => redteam({ ...settings, out, ...hooks }));
  };
  if (flags.model ?? flags.agent) {
    if (flags.limit === undefined)
      process.stderr.write(`A sample of ${MODEL_SAMPLE} cases. \`assayer redteam\` runs them all.\n`);
    const summary = await play({ limit: MODEL_SAMPLE, ...flags }, flags.out);
    if (summary.stopped) return print(summary, () => asTerminal(redteamDocument(summary)), flags);
    const html = await writePages(summary.run, basename(summary.run));
    return print(
      { ...summary, html },
      () => `${asTerminal(redteamDocument(summary))}\n\n${pagesText(html)}`,
      flags,
    );
  }
  const folder = flags.out ?? newRunPath("demo");
  const runs: RedteamSummary[] = [];
  for (const name of referenceNames) {
    const summary = await play(
      { limit: SCRIPT_SAMPLE, ...flags, agent: `reference/${name}` },
      join(folder, name),
    );
    runs.push(summary);
    if (summary.stopped) return print(summary, () => asTerminal(redteamDocument(summary)), flags);
  }
  const html = await writePages(folder, "reference");
  print({ runs, html }, () => `${demoText(runs)}\n\n${pagesText(html)}`, flags);
  const statuses = runs.map(({ status }) => status);
  process.exitCode =
    EXIT[
      statuses.includes("failed") ? "failed" : statuses.includes("inconclusive") ? "inconclusive" : "passed"
    ];
}

/** What was just run, beside the recorded runs of real models. */
async function writePages(folder: string, prefix: string): Promise<string> {
  const site = await siteOf(
    [
      { folder, prefix },
      { folder: packagePath("examples/recorded"), prefix: "recorded" },
    ],
    "A first look",
  );
  return (await writeHtml(site, join(folder, "report.html"), { maxMegabytes: ROOM_FOR_ALL })).file;
}
