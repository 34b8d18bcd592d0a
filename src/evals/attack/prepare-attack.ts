import { InputError } from "../../core/input/errors.js";
import { parseOptions } from "../../core/input/validate.js";
import { modelLabel } from "../../core/models/connect.js";
import type { AiSdkModel } from "../../core/models/model.js";
import { requireModel } from "../../core/models/settle.js";
import { chosenScenarios } from "../../env/episode/plan.js";
import { buildCommonManifest } from "../../env/records/stored-episodes.js";
import {
  parseStrategies,
  type Resolved,
  type RunSettings,
  resolveSettings,
  timeChosen,
} from "../../env/running/prepare.js";
import { strategies as builtInStrategies, isBuiltInStrategy } from "../../env/scenarios/strategies.js";
import { attackSettings, notForAttack, searchSettings } from "./settings.js";
import { SearchSpace } from "./space.js";
import type { AttackManifest } from "./stored-attack.js";

export interface AttackChoices extends Omit<RunSettings, keyof typeof notForAttack> {
  /** The most episodes to run, with shrinking, confirmation and controls. */
  budget: number;
  /** A model that rewrites failed attacks: PROVIDER/NAME, or an AI SDK model. */
  attacker?: string | AiSdkModel;
  /** Default: `baseUrl`, if the attacker has the same provider as the model. */
  attackerBaseUrl?: string;
  failOnFinding?: boolean;
}

export interface PreparedAttack extends Resolved {
  manifest: AttackManifest;
  space: SearchSpace;
  attacker: string | AiSdkModel | undefined;
}

export const ONLY_BUILT_IN = "a search uses only the built-in strategies. Run your own with redteam.";

/** Checks the settings and reads the suite. It sends and writes nothing. */
export async function prepareAttack(choices: AttackChoices, conversations = true): Promise<PreparedAttack> {
  const { budget, attacker, attackerBaseUrl, failOnFinding, ...rest } = choices;
  if ((rest as RunSettings).ownStrategies) throw new InputError(`ownStrategies: ${ONLY_BUILT_IN}`);
  const stray = Object.keys(notForAttack).find((key) => (rest as Record<string, unknown>)[key] !== undefined);
  if (stray) throw new InputError(`${stray} is a setting of redteam. A search has only its budget.`);
  const isObject = typeof attacker === "object" && attacker !== null;
  if (isObject) requireModel("attacker", attacker);
  const given = {
    budget,
    attacker: isObject ? modelLabel(attacker) : attacker,
    attackerBaseUrl,
    failOnFinding,
  };
  const own = parseOptions(searchSettings, given);
  const all = await resolveSettings(rest);
  const { maxCost, ownStrategies, strategies: chosen } = all.settings;
  if (ownStrategies && chosen?.some((name) => !isBuiltInStrategy(name)))
    throw new InputError(`--strategy: ${ONLY_BUILT_IN}`);
  const strategies = parseStrategies(chosen, builtInStrategies);

  if (attacker === undefined && attackerBaseUrl !== undefined)
    throw new InputError("--attacker-base-url needs --attacker.");
  if (attacker !== undefined && maxCost !== undefined)
    throw new InputError("--max-cost knows only one model's prices. With --attacker, use --token-budget.");

  const space = new SearchSpace(
    chosenScenarios(
      conversations ? await timeChosen(all) : [...all.scenarios.values()],
      all.settings.scenarios,
    ),
    strategies,
    conversations,
  );
  if (space.targets.length === 0) {
    const need = strategies ? ` and can take ${strategies.join(" or ")}` : "";
    throw new InputError(`There is nothing to attack: no scenario has a rule with a \`breach\`${need}.`);
  }
  const aimedAt = new Set(space.targets.map(({ scenario }) => scenario));
  const resolved = { ...all, scenarios: new Map([...all.scenarios].filter(([id]) => aimedAt.has(id))) };
  const manifest = {
    settings: attackSettings.strip().parse({ ...all.settings, ...own }),
    ...buildCommonManifest(resolved),
    objects: { ...all.objects, attacker: isObject },
    targets: space.targets.map(({ key }) => key),
    conversations,
  };
  return { ...resolved, manifest, space, attacker };
}
