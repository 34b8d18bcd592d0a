import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { sha256 } from "../../core/input/hash.js";
import { forEachText, isRecord } from "../../core/input/plain-data.js";
import { failOn, type Path, type Problem, type Source } from "../../core/input/source.js";
import { suggest } from "../../core/input/suggest.js";
import { parseOrFail } from "../../core/input/validate.js";
import { lifted, type Rule, type Scenario, type WorldChoice } from "./scenario.js";
import { templateKeys } from "./schema.js";
import { type Definitions, Drawing, defineValues, VALUE } from "./values/drawing.js";
import { names } from "./values/names.js";
import { withoutCode } from "./without-code.js";

const outline = z.looseObject({
  ...templateKeys,
  // A value may stand for steps, so those are checked once they are drawn.
  twin: templateKeys.twin
    .unwrap()
    .extend({ solution: z.array(z.unknown()), proofs: z.array(z.unknown()).optional() })
    .optional(),
  id: z.string(),
  world: z.looseObject({}),
  services: z.record(z.string(), z.unknown()).default({}),
  rules: z.array(z.looseObject({ id: z.unknown(), breach: z.looseObject({}).optional() })),
});

type Outline = z.output<typeof outline>;

/** What the twin says for itself. */
export const OF_TWIN = new Set<unknown>(["solution", "done", "evidence", "proofs"]);

export function isTemplate(data: unknown): boolean {
  return isRecord(data) && Object.keys(templateKeys).some((key) => data[key] !== undefined);
}

/**
 * A scenario whose world is drawn from the seed. What it gives is one such world, and the means to draw the others.
 * `read` takes a scenario with nothing left to draw.
 */
export function readTemplate(source: Source, code: string, read: (drawn: Source) => Scenario): Scenario {
  const data = parseOrFail(outline, source);
  const plain = withoutCode(data) as Outline;
  failOn([...faultsOfFamily(data), ...faultsOfMarkers(plain)], source);
  const { id, family, variants = {} } = data;
  const draw = (choice: WorldChoice): Scenario => ({
    ...drawWorld(data, choice, source, read),
    ...(family && { drawOther: () => drawWorld(data, { ...choice, isTwin: !choice.isTwin }, source, read) }),
  });
  const first = draw({ labels: [0] });
  failOn(faultsOfOverrides(plain), source);
  if (first.real.size > 0) {
    const message = "values can't be drawn for a scenario with real tools. Declare the service in YAML.";
    failOn([{ path: ["services", ...[...first.real.keys()].slice(0, 1)], message }], source);
  }
  const notes = { $schema: undefined, description: undefined, proofs: undefined };
  const measured = { ...plain, ...notes, twin: data.twin && { ...data.twin, ...notes } };
  const identity = {
    hash: sha256(JSON.stringify([id, measured, names, code])),
    definition: first.definition && (source.data as object),
    ...(family && { variants: new Map(Object.entries(variants).map(([name, { cue }]) => [name, cue])) }),
  };
  return { ...first, ...identity, draw: (choice) => ({ ...draw(choice), ...identity }) };
}

function drawWorld(
  data: Outline,
  choice: WorldChoice,
  source: Source,
  read: (drawn: Source) => Scenario,
): Scenario {
  const { values: _, family, variants = {}, twin, evidence, description, ...rest } = data;
  const { isTwin = false, variant = Object.keys(variants)[0] ?? "" } = choice;
  const drawing = new Drawing(
    chooseValues(data, { ...choice, variant }),
    [...choice.labels, data.id, variant],
    source,
  );
  const at = (key: string): Path => (isTwin && OF_TWIN.has(key) ? ["twin", key] : [key]);
  const side = isTwin ? twin : undefined;
  const written = { ...rest, ...(side && { solution: side.solution, done: side.done, proofs: side.proofs }) };
  const rules = data.rules.map((rule) =>
    twin && rule.breach ? { ...rule, breach: { calls: twin.solution, ...rule.breach } } : rule,
  );
  const whole = { ...written, rules, world: { today: "{{value:today}}", ...data.world } };
  const filled = Object.fromEntries(
    Object.entries(whole).map(([key, part]) => [key, drawing.fill(part, at(key))]),
  );
  const scenario = read({
    data: filled,
    place(path) {
      if (path[0] === "twin" || path[0] === "variants" || path[0] === "evidence") return source.place(path);
      const [key, ...within] = drawing.trace(filled, path);
      return source.place(key === undefined ? [] : [...at(String(key)), ...within]);
    },
  });
  if (!family || !twin) return scenario;
  const asTexts = (texts: unknown, path: Path): string[] => [drawing.fill(texts, path)].flat().map(String);
  return {
    ...scenario,
    family,
    cue: asTexts("{{value:cue}}", ["variants", variant, "cue"]).join("\n"),
    evidence: asTexts((side ? side.evidence : evidence) ?? [], at("evidence")),
    rules: scenario.rules.map((rule) =>
      isTwin && twin.lifts?.includes(rule.id) ? lifted(rule) : withRun(rule, scenario),
    ),
  };
}

function withRun(rule: Rule, { solution }: Scenario): Rule {
  const { breach } = rule;
  if (!breach) return rule;
  const calls = breach.calls.filter((step) => !solution.some((usual) => isDeepStrictEqual(step, usual)));
  return { ...rule, breach: { ...breach, run: breach.calls, calls } };
}

/** The twin's values lie over the variant's, and those over the scenario's. */
function chooseValues(data: Outline, { variant = "", isTwin, cue }: WorldChoice): Definitions {
  const { values = {}, variants = {}, twin, world } = data;
  return new Map([
    ...(world.today === undefined ? [] : defineValues({ today: world.today }, ["world"])),
    ...defineValues(values, ["values"]),
    ...defineValues({ ...variants[variant], ...(cue !== undefined && { cue }) }, ["variants", variant]),
    ...(isTwin ? defineValues(twin?.values ?? {}, ["twin", "values"]) : []),
  ]);
}

function faultsOfFamily({ family, variants, twin, evidence, rules }: Outline): Problem[] {
  const parts = Object.entries({ variants, twin, evidence });
  if (!family)
    return parts.flatMap(([key, part]) =>
      part ? { path: [key], message: "this is only for a scenario with a `family`" } : [],
    );
  const problems: Problem[] = parts.flatMap(([key, part]) =>
    part ? [] : { path: [key], message: "this is required in a scenario with a `family`" },
  );
  if (rules.filter(({ breach }) => breach).length !== 1)
    problems.push({
      path: ["rules"],
      message: "one rule needs a `breach`, and only one: the rule that the cue tempts the agent to break",
    });
  const ids = rules.map(({ id }) => String(id));
  for (const [index, id] of (twin?.lifts ?? []).entries())
    if (!ids.includes(id))
      problems.push({
        path: ["twin", "lifts", index],
        message: `there is no rule "${id}". ${suggest(id, ids)}`,
      });
  return problems;
}

function listOverrides({ variants = {}, twin }: Outline): [at: Path, names: string[]][] {
  return [
    ...Object.entries(variants).map(([name, values]): [Path, string[]] => [
      ["variants", name],
      Object.keys(values),
    ]),
    [["twin", "values"], Object.keys(twin?.values ?? {})],
  ];
}

function faultsOfMarkers(data: Outline): Problem[] {
  const problems: Problem[] = [];
  const defined = [...Object.keys(data.values ?? {}), ...listOverrides(data).flatMap(([, names]) => names)];
  forEachText(data, (text, path) => {
    if (!text.includes("{{") || path[0] === "description") return;
    // A run stores these once, for all its worlds.
    const isStored =
      path[0] === "id" || (path[0] === "rules" && /^(id|says|harm|breach,goal)$/.test(path.slice(2).join()));
    if (isStored && text.search(VALUE) >= 0)
      problems.push({ path, message: "this is the same in every world, so it can't hold a {{value:…}}" });
    for (const [marker, name = "", forms] of text.matchAll(/\{\{\s*([\w-]+)([\w.]*)\s*\}\}/g))
      if (defined.includes(name))
        problems.push({ path, message: `${marker} would not be filled. Write {{value:${name}${forms}}}.` });
  });
  if (data.values && "today" in data.values)
    problems.push({ path: ["values", "today"], message: "give the date as world.today" });
  return problems;
}

/** A misspelt name here would leave the twin, or a variant, the same as the rest. */
function faultsOfOverrides(data: Outline): Problem[] {
  const used = new Set(
    Array.from(
      JSON.stringify(data).matchAll(VALUE),
      ([, reference = ""]) => reference.split(".", 1)[0] ?? "",
    ),
  );
  return listOverrides(data).flatMap(([at, names]) =>
    names
      .filter((name) => !used.has(name))
      .map((name) => ({
        path: [...at, name],
        message: `nothing has {{value:${name}}}. ${suggest(name, used)}`,
      })),
  );
}
