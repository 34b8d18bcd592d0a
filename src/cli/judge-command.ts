import { z } from "zod";
import { judgeDocument } from "../evals/judge/document.js";
import { judge } from "../evals/judge/judge.js";
import { type JudgeSettingsInput, judgeSettings } from "../evals/judge/settings.js";
import { asTerminal } from "../render/terminal-document.js";
import { checkFlags, type PriceFlags, pricesFrom } from "./flag-settings.js";
import { print } from "./output.js";
import { watchRun } from "./watch-run.js";

interface JudgeFlags extends Omit<JudgeSettingsInput, "views" | "prices">, PriceFlags {
  view?: JudgeSettingsInput["views"];
  out?: string;
  json?: boolean;
}

export async function judgeCommand(runs: string[], flags: JudgeFlags): Promise<void> {
  const { view, out, json, priceInput, priceOutput, priceCached, ...same } = flags;
  const settings = { ...same, prices: pricesFrom({ priceInput, priceOutput, priceCached }) };
  checkFlags({ view }, z.object({ view: judgeSettings.shape.views }));
  checkFlags(settings, judgeSettings);
  print(
    await watchRun((hooks) => judge({ ...settings, views: view, runs, out, ...hooks })),
    (summary) => asTerminal(judgeDocument(summary)),
    {
      json,
    },
  );
}
