import { existsSync } from "node:fs";
import type { z } from "zod";
import { InputError } from "../input/errors.js";
import { own } from "../input/plain-data.js";
import type { Path } from "../input/source.js";
import { readTextFile } from "../input/text-file.js";
import { parseOrFail } from "../input/validate.js";
import type { RunSettings } from "../redteam/prepare.js";
import { type SettingsInput, settingsSchema } from "../redteam/settings.js";

export interface PriceFlags {
  priceInput?: number;
  priceOutput?: number;
  priceCached?: number;
}

export function pricesFrom({ priceInput, priceOutput, priceCached }: PriceFlags): SettingsInput["prices"] {
  if ((priceInput ?? priceOutput ?? priceCached) === undefined) return undefined;
  // A missing one is named when the settings are checked.
  return { input: priceInput as number, output: priceOutput as number, cachedInput: priceCached };
}

export interface RedteamFlags
  extends Omit<
      SettingsInput,
      "strategies" | "scenarios" | "cases" | "defences" | "prices" | "mounts" | "ownTools"
    >,
    PriceFlags {
  strategy?: SettingsInput["strategies"];
  scenario?: string[];
  case?: string[];
  defence?: string[];
  mount?: string[];
  ownTool?: string[];
  systemFile?: string;
  config?: string;
  out?: string;
  dryRun?: boolean;
  json?: boolean;
}

export function configFile(flag: string | undefined): string | undefined {
  return flag ?? ["assayer.yaml", "assayer.yml"].find((name) => existsSync(name));
}

export function runSettings(suites: string[], flags: RedteamFlags): RunSettings {
  const {
    strategy,
    scenario,
    case: cases,
    defence,
    mount,
    ownTool,
    systemFile,
    priceInput,
    priceOutput,
    priceCached,
    config,
    out: _,
    dryRun: __,
    json: ___,
    ...same
  } = flags;
  if (systemFile !== undefined && same.system !== undefined)
    throw new InputError("Give --system or --system-file, not both.");
  const settings = {
    ...same,
    ...(systemFile !== undefined && { system: readTextFile(systemFile).trim() }),
    suites: suites.length > 0 ? suites : undefined,
    strategies: strategy,
    scenarios: scenario,
    cases,
    defences: defence,
    mounts: mount,
    ownTools: ownTool,
    prices: pricesFrom({ priceInput, priceOutput, priceCached }),
  };
  checkFlags(settings);
  return { ...settings, config: configFile(config) };
}

/** Checks settings as the library will, but names a bad one by its flag. */
export function checkFlags(settings: object, schema: z.ZodType = settingsSchema): void {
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
