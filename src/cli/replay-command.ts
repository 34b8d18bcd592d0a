import { settingsSchema } from "../env/running/settings.js";
import { replayDocument } from "../evals/replay/document.js";
import { type ReplayOptions, replay } from "../evals/replay/replay.js";
import { asTerminal } from "../render/terminal-document.js";
import { checkFlags, type PriceFlags, pricesFrom } from "./flag-settings.js";
import { print } from "./output.js";
import { watchRun } from "./watch-run.js";

type ReplayFlags = ReplayOptions & PriceFlags & { json?: boolean };

export async function replayCommand(run: string, suites: string[], flags: ReplayFlags): Promise<void> {
  const { json: _, out, fromStep, priceInput, priceOutput, priceCached, ...same } = flags;
  const settings = { ...same, prices: pricesFrom({ priceInput, priceOutput, priceCached }) };
  checkFlags(settings, settingsSchema);
  const options = { ...settings, fromStep, out, suites: suites.length > 0 ? suites : undefined };
  print(
    await watchRun((hooks) => replay(run, { ...options, ...hooks })),
    (summary) => asTerminal(replayDocument(summary)),
    flags,
  );
}
