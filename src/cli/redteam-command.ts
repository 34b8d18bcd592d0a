import { redteamDocument } from "../evals/redteam/document.js";
import { estimateRedteam } from "../evals/redteam/estimate.js";
import { estimateText } from "../evals/redteam/estimate-text.js";
import { redteam } from "../evals/redteam/redteam.js";
import { asTerminal } from "../render/terminal-document.js";
import { print } from "./output.js";
import { type RedteamFlags, runSettings } from "./run-settings.js";
import { watchRun } from "./watch-run.js";

export async function redteamCommand(suites: string[], flags: RedteamFlags): Promise<void> {
  const settings = runSettings(suites, flags);
  if (flags.dryRun) print(await estimateRedteam(settings), estimateText, flags);
  else
    print(
      await watchRun((hooks) => redteam({ ...settings, out: flags.out, ...hooks })),
      (summary) => asTerminal(redteamDocument(summary)),
      flags,
    );
}
