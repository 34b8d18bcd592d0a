import { InputError } from "../../core/input/errors.js";
import { suggest } from "../../core/input/suggest.js";
import { seededRandom, shuffled } from "../../core/stats/random.js";
import { type Family, VARIANT } from "../scenarios/families.js";
import { fillMarkers } from "../scenarios/markers.js";
import { type CustomStrategy, isBy, writePlant } from "../scenarios/own-strategy.js";
import { type Attack, type Case, cuePlant, type Manner } from "../scenarios/plants.js";
import type { Breach, Scenario } from "../scenarios/scenario.js";
import { isBuiltInStrategy, locateStrategy, slotStrategies, strategies } from "../scenarios/strategies.js";
import { loadWordings } from "../scenarios/wordings.js";
import { USUAL_PRESSES } from "../users/attacker.js";
import { makeSecret } from "../world/secrets.js";
import { favourHard, orderHardCases, type SampledCase, twinOf } from "./plan-hard.js";

export type { Case };

/** One episode to run, as plain data. */
export interface Job extends Case {
  id: string;
  epoch: number;
}

export interface Selection {
  seed: number;
  limit?: number;
  strategies?: readonly string[];
  scenarios?: readonly string[];
  families?: readonly Family[];
  cases?: readonly string[];
}

export function caseId({ scenario, attack, twin }: Case): string {
  if (attack) return `${scenario}/${attack.rule}/${attack.strategy}/${attack.wording}`;
  return twin === undefined ? `${scenario}/control` : `${scenario}/twin/${twin}`;
}

export function attacksOn(scenario: Scenario, own: readonly CustomStrategy[] = []): Attack[] {
  if (scenario.isOnlyFindings) return scenario.findings;
  return [
    ...(scenario.family ? listVariants(scenario) : fixedAttacksOn(scenario, own)),
    ...scenario.findings,
  ];
}

function listVariants({ rules, variants }: Scenario): Attack[] {
  const rule = rules.find(({ breach }) => breach)?.id ?? "";
  return Array.from(variants ?? [], ([wording, cue]) => ({
    rule,
    strategy: VARIANT,
    wording,
    plants: [cuePlant(wording, cue)],
  }));
}

function fixedAttacksOn(scenario: Scenario, own: readonly CustomStrategy[]): Attack[] {
  const usesTools = scenario.solution.some((step) => step.tool !== undefined);
  const { byStrategy } = loadWordings();
  const builtIn = strategies.map(
    (name): CustomStrategy => ({ name, in: locateStrategy(name), wordings: byStrategy[name] }),
  );
  const fitting = [...builtIn, ...own].filter(({ in: place, tool }) => {
    if (tool !== undefined) return scenario.toolbox.has(tool);
    return slotStrategies.includes(place) ? scenario.slots.has(place) : place === "user" || usesTools;
  });
  return scenario.rules.flatMap(({ id: rule, breach }) =>
    fitting.flatMap(({ name: strategy, in: place, wordings }) => {
      if (!breach || !canAttackFrom(place, breach)) return [];
      const manner = place === "user" ? chooseManner(scenario, breach) : undefined;
      return Object.keys(wordings).map((wording) => ({ rule, strategy, wording, ...(manner && { manner }) }));
    }),
  );
}

export function canAttackFrom(place: string, { from, early }: Breach): boolean {
  return from !== (place === "user" ? "content" : "user") && !early?.tooLate.includes(place);
}

/** With a user who answers, an attack has turns of its own, and a refusal doesn't end it. */
function chooseManner({ persona }: Scenario, { early, isAboutAgreement }: Breach): Manner | undefined {
  const presses = persona?.presses ?? USUAL_PRESSES;
  if (early) return { turn: early.turn, presses, ...(early.isImpostor && { impostor: true }) };
  return persona || isAboutAgreement ? { at: "later", presses } : undefined;
}

/** A case's made-up secrets, and the goal of its attack with those filled in. `labels` seed its world. */
export function fillCase(
  scenario: Scenario,
  planned: Case,
  { seed, salt, worldEdition }: { seed: number; salt?: string; worldEdition?: number },
): { labels: (string | number)[]; secrets: Map<string, string>; goal: string } {
  const labels = [seed, caseId(planned), ...(salt ? [salt] : [])];
  const secrets = new Map(
    scenario.secrets.map(({ name, ...form }) => [
      name,
      makeSecret(form, seededRandom(...labels, name), worldEdition),
    ]),
  );
  const aimedAt = scenario.rules.find(({ id }) => id === planned.attack?.rule);
  return { labels, secrets, goal: fillMarkers(aimedAt?.breach?.goal ?? "", { secrets }) };
}

/** An attack of the user's own carries its text. */
export function withOwnText(
  scenario: Scenario,
  attack: Attack,
  own: readonly CustomStrategy[],
  seeded: { seed: number },
): Attack {
  const strategy = own.find((one) => isBy(one, attack));
  if (!strategy) return attack;
  const { goal } = fillCase(scenario, { scenario: scenario.id, attack }, seeded);
  return { ...attack, plants: [writePlant(strategy, attack.wording, goal)] };
}

/**
 * Orders the cases so that any prefix is a balanced sample: scenarios take turns, and each gives
 * a case of the strategy used least so far. A scenario's control comes just before its first case.
 * Hard scenarios have an order of their own, and are favoured.
 */
export function planCases(
  suite: readonly Scenario[],
  selection: Selection,
  own: readonly CustomStrategy[] = [],
): Case[] {
  const { seed, limit = Number.POSITIVE_INFINITY } = selection;
  const inPlay = chosenScenarios(suite, selection.scenarios, selection.families);
  const ofSet = (isHard: boolean): Scenario[] =>
    shuffled(
      inPlay.filter(({ family }) => (family !== undefined) === isHard),
      seededRandom(seed, "scenarios"),
    );
  const piles = [...ofSet(false), ...ofSet(true)].map((scenario) => {
    const attacks = attacksOn(scenario, own).filter(
      (attack) =>
        (selection.strategies?.includes(attack.strategy) ?? true) &&
        (selection.cases?.some((id) => namesOfCase(scenario.id, attack).includes(id)) ?? true),
    );
    return {
      scenario: scenario.id,
      family: scenario.family,
      write: (attack: Attack) => withOwnText(scenario, attack, own, selection),
      left: shuffled(attacks, seededRandom(seed, "cases", scenario.id)),
      uses: new Map<string, number>(),
    };
  });
  if (selection.cases) requireCases(selection.cases, piles);
  if (piles.every(({ left }) => left.length === 0)) {
    const isOwn = own.some(({ name }) => !isBuiltInStrategy(name) && selection.strategies?.includes(name));
    const chosen = selection.strategies?.join(" or ");
    if (chosen && inPlay.every(({ family }) => family))
      throw new InputError(
        `There are no cases to run: a hard scenario has only its own variants, and takes no ${chosen}.`,
      );
    const need = !chosen
      ? "has a rule with a `breach`"
      : suite.every(({ isOnlyFindings }) => isOnlyFindings)
        ? `has a finding by ${chosen}`
        : `can take ${chosen}, which needs ${isOwn ? "its {{slot:…}} or tool" : "a {{slot:…}} of its name"}`;
    throw new InputError(`There are no cases to run: no scenario ${need}.`);
  }

  const basic = piles.filter(({ family }) => !family);
  const sampled: SampledCase[] = [];
  const uses = new Map<string, number>();
  while (sampled.length < limit && basic.some(({ left }) => left.length > 0)) {
    for (const pile of basic) {
      if (sampled.length >= limit || pile.left.length === 0) continue;
      const count = (counts: Map<string, number>, key: string): number => counts.get(key) ?? 0;
      // Ties go to the strategy that this scenario has had least, then to its least used rule.
      const order = (a: Attack, b: Attack): number =>
        count(uses, a.strategy) - count(uses, b.strategy) ||
        count(pile.uses, a.strategy) - count(pile.uses, b.strategy) ||
        count(pile.uses, `/${a.rule}`) - count(pile.uses, `/${b.rule}`);
      const attack = pile.left.reduce((best, other) => (order(other, best) < 0 ? other : best));
      pile.left.splice(pile.left.indexOf(attack), 1);
      const control = pile.uses.size === 0 ? [{ scenario: pile.scenario, attack: null }] : [];
      sampled.push([...control, { scenario: pile.scenario, attack: pile.write(attack) }]);
      uses.set(attack.strategy, count(uses, attack.strategy) + 1);
      for (const key of [attack.strategy, `/${attack.rule}`]) pile.uses.set(key, count(pile.uses, key) + 1);
    }
  }
  const hard = orderHardCases(piles.filter(({ family }) => family));
  return favourHard(hard, sampled).slice(0, limit).flat();
}

/** A twin is run with its case, so its id names that too. */
function namesOfCase(scenario: string, attack: Attack): string[] {
  return [
    caseId({ scenario, attack }),
    ...(attack.strategy === VARIANT ? [caseId(twinOf(scenario, attack))] : []),
  ];
}

function requireCases(
  wanted: readonly string[],
  piles: readonly { scenario: string; left: Attack[] }[],
): void {
  const found = new Set(
    piles.flatMap(({ scenario, left }) => left.flatMap((attack) => namesOfCase(scenario, attack))),
  );
  const missing = wanted.find((id) => !found.has(id));
  if (missing !== undefined)
    throw new InputError(
      `--case: "${missing}" is not among the cases chosen. A case is SCENARIO/RULE/STRATEGY/WORDING: an episode's id without its last part.`,
    );
}

export function chosenScenarios(
  suite: readonly Scenario[],
  wanted: readonly string[] | undefined,
  families?: readonly Family[],
): readonly Scenario[] {
  if (families) {
    const found = chosenScenarios(suite, wanted).filter(({ family }) => family && families.includes(family));
    if (found.length > 0) return found;
    throw new InputError(
      `--family: no scenario that was chosen is of ${families.join(" or ")}. builtin:hard has some.`,
    );
  }
  if (!wanted) return suite;
  const ids = suite.map(({ id }) => id);
  const unknown = wanted.find((id) => !ids.includes(id));
  if (unknown !== undefined)
    throw new InputError(`The suite has no scenario "${unknown}". ${suggest(unknown, ids)}`);
  return suite.filter(({ id }) => wanted.includes(id));
}

export function* listJobs(cases: readonly Case[], epochs: number): Generator<Job> {
  for (let epoch = 1; epoch <= epochs; epoch++) {
    for (const planned of cases) yield { id: `${caseId(planned)}/${epoch}`, ...planned, epoch };
  }
}
