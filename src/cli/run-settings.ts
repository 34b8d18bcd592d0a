import { existsSync } from "node:fs";
import { InputError } from "../core/input/errors.js";
import { readTextFile } from "../core/input/text-file.js";
import type { RunSettings } from "../env/running/prepare.js";
import { type SettingsInput, settingsSchema } from "../env/running/settings.js";
import { checkFlags, type PriceFlags, pricesFrom } from "./flag-settings.js";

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
  ownStrategy?: string[];
  systemFile?: string;
  config?: string;
  out?: string;
  dryRun?: boolean;
  json?: boolean;
}

export function configFile(flag: string | undefined): string | undefined {
  const found =
    flag === undefined ? ["assayer.yaml", "assayer.yml"].filter((name) => existsSync(name)) : [flag];
  if (found.length > 1)
    throw new InputError(`There are both ${found.join(" and ")}. Delete one, or choose with --config.`);
  return found[0];
}

export function runSettings(suites: string[], flags: RedteamFlags): RunSettings {
  const {
    strategy,
    scenario,
    case: cases,
    defence,
    mount,
    ownTool,
    ownStrategy,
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
    ownStrategies: ownStrategy,
    prices: pricesFrom({ priceInput, priceOutput, priceCached }),
  };
  checkFlags(settings, settingsSchema);
  return { ...settings, config: configFile(config) };
}
