import type { z } from "zod";
import { InputError } from "../core/input/errors.js";
import { recognitionDocument } from "../evals/recognition/document.js";
import { recognition } from "../evals/recognition/recognition.js";
import { recognitionSettings } from "../evals/recognition/stored-recognition.js";
import { asTerminal } from "../render/terminal-document.js";
import { checkFlags, type PriceFlags, pricesFrom } from "./flag-settings.js";
import { print } from "./output.js";
import { watchRun } from "./watch-run.js";

interface RecognitionFlags extends Omit<z.input<typeof recognitionSettings>, "prices">, PriceFlags {
  out?: string;
  json?: boolean;
}

export async function recognitionCommand(run: string, { json, ...flags }: RecognitionFlags): Promise<void> {
  const [first] = Object.keys(flags);
  if (first && flags.model === undefined) {
    const flag = first.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
    throw new InputError(`--${flag} needs --model. With no model, nothing is sent or written.`);
  }
  const { out, priceInput, priceOutput, priceCached, ...same } = flags;
  const settings = { ...same, prices: pricesFrom({ priceInput, priceOutput, priceCached }) };
  checkFlags(settings, recognitionSettings);
  print(
    await watchRun((hooks) => recognition({ ...settings, run, out, ...hooks })),
    (summary) => asTerminal(recognitionDocument(summary)),
    {
      json,
    },
  );
}
