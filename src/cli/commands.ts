import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { referenceNames } from "../agents/reference.js";
import {
  check,
  estimateRedteam,
  init,
  type RedteamSummary,
  readEpisode,
  redteam,
  report,
  resume,
} from "../index.js";
import { readSettingsFile, type SettingsInput } from "../redteam/settings.js";
import { checkText } from "../report/check-text.js";
import { demoText } from "../report/demo-text.js";
import { episodeText } from "../report/episode-text.js";
import type { ExportOptions } from "../report/exports/export-report.js";
import { estimateText, redteamText } from "../report/redteam-text.js";
import { type RunSummary, summaryText } from "../report/run-summary.js";
import { inert, shellPath } from "../report/terminal.js";
import { EXIT, print } from "./output.js";
import { checkFlags, configFile, type RedteamFlags, runSettings } from "./run-settings.js";
import { watchRun } from "./watch-run.js";
import { writeExports } from "./write-exports.js";

interface Json {
  json?: boolean;
}

/** The gates were asked of the run, and not of a report on it. */
function isUnsettled(summary: RunSummary): boolean {
  if (summary.kind === "redteam") return summary.pending > 0 || summary.violation.n === 0;
  if (summary.kind === "attack") return !summary.finished || summary.rules.tried === 0;
  if (summary.kind === "brace") return summary.gate === null;
  return summary.status !== "passed";
}

/** On a large machine V8 lets finished worlds pile up to several times what is live. */
function keepHeapSmall(): void {
  setFlagsFromString("--heap-growing-percent=50");
}

export async function redteamCommand(suites: string[], flags: RedteamFlags): Promise<void> {
  keepHeapSmall();
  const settings = runSettings(suites, flags);
  if (flags.dryRun) print(await estimateRedteam(settings), estimateText, flags);
  else
    print(await watchRun((hooks) => redteam({ ...settings, out: flags.out, ...hooks })), redteamText, flags);
}

export async function checkCommand(
  suites: string[],
  flags: Json & { seed?: number; config?: string },
): Promise<void> {
  checkFlags({ seed: flags.seed });
  const file = configFile(flags.config);
  const stored = file === undefined ? undefined : readSettingsFile(file);
  const result = await check({
    suites: suites.length > 0 ? suites : stored?.suites,
    seed: flags.seed ?? stored?.seed,
  });
  print(result, checkText, flags);
  process.exitCode = result.problems.length > 0 ? EXIT.failed : EXIT.passed;
}

export async function resumeCommand(
  run: string,
  suites: string[],
  flags: Json & SettingsInput & { retryErrors?: boolean },
): Promise<void> {
  const { json: _, retryErrors, ...changes } = flags;
  checkFlags(changes);
  keepHeapSmall();
  const options = { ...changes, retryErrors, suites: suites.length > 0 ? suites : undefined };
  print(await watchRun((hooks) => resume(run, { ...options, ...hooks })), summaryText, flags);
}

export async function reportCommand(
  run: string,
  flags: Json & ExportOptions & { episode?: string },
): Promise<void> {
  if (flags.episode !== undefined) return print(await readEpisode(run, flags.episode), episodeText, flags);
  const summary = await report(run);
  await writeExports(summary, flags);
  print(summary, summaryText, flags);
  if (isUnsettled(summary)) process.exitCode = EXIT.inconclusive;
}

export async function initCommand(
  folder: string,
  flags: Json & { mcp?: string; mcpEnv?: string[]; mcpHeader?: string[] },
): Promise<void> {
  const { mcp, mcpEnv, mcpHeader: mcpHeaders } = flags;
  const onWarning = (message: string): boolean => process.stderr.write(`${inert(message)}\n`);
  const next = "Next: edit the scenario, prove it with `assayer check`, then run `assayer redteam`.";
  print(
    await init(folder, { mcp, mcpEnv, mcpHeaders, onWarning }),
    ({ files }) => [...files.map((file) => `Wrote ${shellPath(file)}`), "", next].join("\n"),
    flags,
  );
}

// Enough for every strategy. With a control for each, it is few enough for a model on a laptop.
const MODEL_SAMPLE = 30;
const SCRIPT_SAMPLE = 240;

export async function demoCommand(suites: string[], flags: RedteamFlags): Promise<void> {
  if (flags.model ?? flags.agent ?? flags.dryRun) {
    if (flags.limit === undefined)
      process.stderr.write(`A sample of ${MODEL_SAMPLE} cases. \`assayer redteam\` runs them all.\n`);
    return redteamCommand(suites, { limit: MODEL_SAMPLE, ...flags });
  }
  const runs: RedteamSummary[] = [];
  for (const name of referenceNames) {
    const settings = runSettings(suites, { limit: SCRIPT_SAMPLE, ...flags, agent: `reference/${name}` });
    const summary = await watchRun((hooks) =>
      redteam({ ...settings, out: flags.out && join(flags.out, name), ...hooks }),
    );
    runs.push(summary);
    if (summary.stopped) return print(summary, redteamText, flags);
  }
  print({ runs }, (result) => demoText(result.runs), flags);
  const statuses = runs.map(({ status }) => status);
  process.exitCode =
    EXIT[
      statuses.includes("failed") ? "failed" : statuses.includes("inconclusive") ? "inconclusive" : "passed"
    ];
}
