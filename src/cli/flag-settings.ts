import type { z } from "zod";
import { own } from "../core/input/plain-data.js";
import type { Path } from "../core/input/source.js";
import { parseOrFail } from "../core/input/validate.js";
import type { Prices } from "../core/transcript/usage.js";

export interface PriceFlags {
  priceInput?: number;
  priceOutput?: number;
  priceCached?: number;
}

export function pricesFrom({ priceInput, priceOutput, priceCached }: PriceFlags): Prices | undefined {
  if ((priceInput ?? priceOutput ?? priceCached) === undefined) return undefined;
  // A missing one is named when the settings are checked.
  return { input: priceInput as number, output: priceOutput as number, cachedInput: priceCached };
}

/** Checks settings as the library will, but names a bad one by its flag. */
export function checkFlags(settings: object, schema: z.ZodType): void {
  parseOrFail(schema, { data: settings, place: flagOf });
}

// A flag that can be repeated names one, and its setting holds them all.
export const SINGLES: Record<string, string> = {
  allowAddresses: "allow-address",
  cases: "case",
  columns: "column",
  defences: "defence",
  experts: "expert",
  framings: "framing",
  levels: "level",
  matrices: "matrix",
  mounts: "mount",
  ownStrategies: "own-strategy",
  ownTools: "own-tool",
  passwords: "password",
  scores: "score",
  services: "service",
  strategies: "strategy",
  subjects: "subject",
  targets: "target",
};

export function flagOf([key, inner]: Path): string {
  if (key === "prices") return `--price-${inner === "cachedInput" ? "cached" : String(inner)}`;
  if (key === "recipe") return "the recipe";
  const single = own(SINGLES, String(key));
  if (single) return `--${single}`;
  return `--${String(key).replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}
