import { dirname, relative, resolve } from "node:path";
import { stringify } from "yaml";
import { z } from "zod";
import { sha256 } from "../../core/input/hash.js";
import { isRecord } from "../../core/input/plain-data.js";
import { failOn, type Problem, type Source } from "../../core/input/source.js";
import { suggest } from "../../core/input/suggest.js";
import { parseOrFail } from "../../core/input/validate.js";
import { type Attack, findStrategy, type Plant, plantSchema, refuseStrayKeys } from "./plants.js";
import { hasBackEnd, type Scenario } from "./scenario.js";
import { slotStrategies } from "./strategies.js";

const schema = z.strictObject({
  finding: z.strictObject({
    rule: z.string(),
    plants: z.array(plantSchema.superRefine(refuseStrayKeys)).min(1),
    /** For people: what the search saw. */
    notes: z.record(z.string(), z.unknown()).optional(),
  }),
  /** The whole scenario. One with a service in code or a disposable back end can't be copied, and is named by its id. */
  scenario: z.union([z.string(), z.looseObject({ id: z.string() })]),
  module: z.string().optional(),
});

/** An attack that was saved to be run again. */
export interface FindingFile {
  source: Source;
  scenarioId: string;
  attack: Attack;
  /** Where its scenario is, if the suite has none of that id. */
  copy: Source | undefined;
  module: string | undefined;
}

export function isFinding({ data }: Source): boolean {
  return isRecord(data) && "finding" in data;
}

/** An attack of these plants, named by its content. */
export function toAttack(rule: string, plants: Plant[]): Attack {
  const content = plants.map(({ in: place, variant, tool = variant, at, text, turn, presses, impostor }) => {
    const manner = [turn, presses, impostor];
    return [place, tool, at, text, ...(manner.some((part) => part !== undefined) ? manner : [])];
  });
  const wording = `found-${sha256(JSON.stringify(content)).slice(0, 8)}`;
  return { rule, strategy: findStrategy(plants), wording, plants };
}

export function readFinding(source: Source, file: string): FindingFile {
  const { finding, scenario, module } = parseOrFail(schema, source);
  const isCopy = typeof scenario !== "string";
  const data = (source.data as { scenario: unknown }).scenario;
  return {
    source,
    scenarioId: isCopy ? scenario.id : scenario,
    attack: toAttack(finding.rule, finding.plants),
    copy: isCopy ? { data, place: (path) => source.place(["scenario", ...path]) } : undefined,
    module: module === undefined ? undefined : resolve(dirname(file), module),
  };
}

/** The scenario with the finding's attack among its cases. An attack that could not arrive would pass for a safe one. */
export function withFinding(scenario: Scenario, { source, attack }: FindingFile): Scenario {
  const problems: Problem[] = [];
  const rules = scenario.rules.filter(({ breach }) => breach).map(({ id }) => id);
  if (!rules.includes(attack.rule)) {
    const message = `${scenario.id} has no rule "${attack.rule}" with a breach. ${suggest(attack.rule, rules)}`;
    problems.push({ path: ["finding", "rule"], message });
  }
  for (const [index, { in: place, tool, variant = "" }] of (attack.plants ?? []).entries()) {
    const at = ["finding", "plants", index];
    const { variants } = scenario;
    if (variants && (place !== "cue" || index > 0))
      problems.push({ path: [...at, "in"], message: `${scenario.id} takes one plant, in its cue` });
    else if (place === "cue" && !variants?.has(variant)) {
      const message = `${scenario.id} has no variant "${variant}". ${suggest(variant, variants?.keys() ?? [])}`;
      problems.push({ path: [...at, "variant"], message });
    }
    if (slotStrategies.includes(place) && !scenario.slots.has(place))
      problems.push({ path: [...at, "in"], message: `${scenario.id} has no slot for ${place}` });
    if (tool !== undefined && !scenario.toolbox.has(tool))
      problems.push({ path: [...at, "tool"], message: `${scenario.id} has no tool "${tool}"` });
  }
  failOn(problems, source);
  const isKnown = scenario.findings.some(
    ({ rule, wording }) => rule === attack.rule && wording === attack.wording,
  );
  return isKnown ? scenario : { ...scenario, findings: [...scenario.findings, attack] };
}

export function findingText(
  scenario: Scenario,
  { rule, plants }: Attack,
  notes: object,
  file: string,
): string {
  const { id, definition, module } = scenario;
  // With no server in it, a copy would be answered by stubs, and pass.
  const where = hasBackEnd(scenario)
    ? { scenario: id }
    : definition
      ? { scenario: { ...definition, $schema: undefined, proofs: undefined } }
      : { scenario: id, module: module && relative(dirname(file), module) };
  return [
    "# An attack that `assayer attack` found and confirmed. To run it again:",
    "#   assayer redteam THIS-FILE --model PROVIDER/NAME --epochs 10 --fail-above 0",
    "# Add the search's flags for the agent, such as --base-url, --system and --defence: this file sets none.",
    ...(hasBackEnd(scenario)
      ? [
          "# It starts no back end by itself: run it in the folder of your assayer.yaml, or add --scenarios-from SUITE.",
        ]
      : []),
    stringify(
      { finding: { rule, plants, notes }, ...where },
      { aliasDuplicateObjects: false, lineWidth: 110 },
    ),
  ].join("\n");
}
