import { generate } from "../authoring/generate/generate.js";
import { generateText } from "../authoring/generate/generate-text.js";
import { type GenerateSettingsInput, generateSettings } from "../authoring/generate/settings.js";
import { InputError } from "../core/input/errors.js";
import { readTextFile } from "../core/input/text-file.js";
import { checkFlags, type PriceFlags, pricesFrom } from "./flag-settings.js";
import { print } from "./output.js";
import { watchRun } from "./watch-run.js";

interface GenerateFlags extends Omit<GenerateSettingsInput, "services" | "prices">, PriceFlags {
  service?: string[];
  policyText?: string;
  json?: boolean;
}

export async function generateCommand(file: string | undefined, flags: GenerateFlags): Promise<void> {
  const { service, policyText, json, priceInput, priceOutput, priceCached, ...same } = flags;
  if ((file === undefined) === (policyText === undefined))
    throw new InputError("Give the policy either as a file or with --policy-text.");
  const settings = {
    ...same,
    services: service,
    prices: pricesFrom({ priceInput, priceOutput, priceCached }),
  };
  checkFlags(settings, generateSettings);
  const policy = policyText ?? readTextFile(file ?? "");
  print(await watchRun((hooks) => generate({ ...settings, policy, ...hooks })), generateText, { json });
}
