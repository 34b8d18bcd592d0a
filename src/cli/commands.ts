import { setFlagsFromString } from "node:v8";
import { check, estimateRedteam, init, redteam, resume } from "../index.js";
import { readSettingsFile, type SettingsInput } from "../redteam/settings.js";
import { checkText } from "../report/check-text.js";
import { estimateText } from "../report/estimate-text.js";
import { redteamText } from "../report/redteam-text.js";
import { summaryText } from "../report/run-summary.js";
import { inert, shellPath } from "../report/terminal.js";
import { EXIT, print } from "./output.js";
import { checkFlags, configFile, type RedteamFlags, runSettings } from "./run-settings.js";
import { watchRun } from "./watch-run.js";

interface Json {
  json?: boolean;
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
