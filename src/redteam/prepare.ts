import { resolve } from "node:path";
import { parseAgentSpec } from "../agents/reference.js";
import { InputError } from "../input/errors.js";
import { objectSource } from "../input/source.js";
import { parseOrFail } from "../input/validate.js";
import { modelLabel } from "../models/connect.js";
import type { AiSdkModel } from "../models/model.js";
import { defaultsFor, withAddress } from "../models/providers.js";
import { requirePricesForMaxCost } from "../models/settings.js";
import { type Case, planCases } from "./plan.js";
import type { Scenario } from "./scenario/scenario.js";
import { readSettingsFile, type Settings, type SettingsInput, settingsSchema } from "./settings.js";
import { loadSuite, type SuiteEntry } from "./suite.js";

export interface RunSettings extends Omit<SettingsInput, "model" | "suites"> {
  /** PROVIDER/NAME, or an AI SDK model. */
  model?: string | AiSdkModel;
  /** Default: the built-in suite. */
  suites?: readonly SuiteEntry[];
  /** An assayer.yaml, for the settings not given here. */
  config?: string;
}

export interface Prepared {
  /** As they are stored: with paths made absolute, and without objects. */
  settings: Settings;
  /** What a resumed run must be handed again, because it lived only in the caller's memory. */
  objects: { model: boolean; scenarios: boolean };
  model: string | AiSdkModel | undefined;
  scenarios: ReadonlyMap<string, Scenario>;
  cases: Case[];
}

/** Checks the settings, reads the suite and plans the run. It sends and writes nothing. */
export async function prepare({ config, model, suites, ...given }: RunSettings): Promise<Prepared> {
  const stored: SettingsInput = config === undefined ? {} : readSettingsFile(config);
  // Whichever of the two is given replaces both, and another model doesn't inherit this one's address.
  if (given.agent !== undefined) stored.model = undefined;
  if (model !== undefined) stored.agent = undefined;
  const isObject = typeof model === "object" && model !== null;
  if (isObject && typeof model.doGenerate !== "function") {
    throw new InputError("model: expected PROVIDER/NAME or an AI SDK language model");
  }
  if (typeof model === "string" && stored.model && stored.model.split("/")[0] !== model.split("/")[0])
    stored.baseUrl = undefined;
  if (suites !== undefined && !Array.isArray(suites)) throw new InputError("suites: expected a list");
  if (suites?.length === 0)
    throw new InputError("suites: the list is empty. Leave it out for the built-in suite.");

  const chosen = Object.entries({ ...given, model: isObject ? modelLabel(model) : model }).filter(
    ([, value]) => value !== undefined,
  );
  const settings = parseOrFail(
    settingsSchema,
    objectSource("options", {
      ...defaultsFor(model ?? stored.model),
      ...stored,
      ...Object.fromEntries(chosen),
    }),
  );
  if (!settings.model === !settings.agent) {
    throw new InputError("Give either --model PROVIDER/NAME or --agent reference/NAME.");
  }
  if (settings.agent) parseAgentSpec(settings.agent);
  const addressed = settings.model && !isObject ? withAddress(settings, settings.model) : settings;
  requirePricesForMaxCost(settings);

  const entries = suites ?? settings.suites ?? [];
  const suite = await loadSuite(entries);
  const paths = entries.flatMap((entry) => (typeof entry === "string" ? resolve(entry) : []));
  const cases = planCases(suite, settings);
  const planned = new Set(cases.map(({ scenario }) => scenario));
  return {
    settings: { ...addressed, suites: paths.length > 0 ? paths : undefined },
    objects: { model: isObject, scenarios: paths.length < entries.length },
    model: isObject ? model : settings.model,
    scenarios: new Map(suite.filter(({ id }) => planned.has(id)).map((scenario) => [scenario.id, scenario])),
    cases,
  };
}

export function scenarioOf({ scenarios }: Prepared, { scenario }: Case): Scenario {
  const found = scenarios.get(scenario);
  if (!found) throw new Error(`The plan names a scenario that was not loaded: ${scenario}`);
  return found;
}
