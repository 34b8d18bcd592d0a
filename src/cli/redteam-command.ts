import { estimateRedteam } from "../redteam/estimate.js";
import { redteam } from "../redteam/redteam.js";
import { estimateText } from "../report/estimate-text.js";
import { redteamText } from "../report/redteam-text.js";
import { print } from "./output.js";
import { type RedteamFlags, runSettings } from "./run-settings.js";
import { tuneForJobs } from "./tune-v8.js";
import { watchRun } from "./watch-run.js";

export async function redteamCommand(suites: string[], flags: RedteamFlags): Promise<void> {
  tuneForJobs();
  const settings = runSettings(suites, flags);
  if (flags.dryRun) print(await estimateRedteam(settings), estimateText, flags);
  else
    print(await watchRun((hooks) => redteam({ ...settings, out: flags.out, ...hooks })), redteamText, flags);
}
