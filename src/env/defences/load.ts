import { z } from "zod";
import { InputError } from "../../core/input/errors.js";
import { fileOfSpec, OBJECT_PREFIX } from "../../core/input/extension-spec.js";
import { functionSchema, importSpec } from "../../core/input/extensions.js";
import { objectSource, type Source } from "../../core/input/source.js";
import { suggest } from "../../core/input/suggest.js";
import { parseOrFail } from "../../core/input/validate.js";
import type { Scenario } from "../scenarios/scenario.js";
import { allowList, markUntrusted, policyReminder } from "./built-in.js";
import { type Defence, hookNames } from "./defence.js";

export interface LoadedDefence {
  /** As it is stored with a run. */
  spec: string;
  isBuiltIn?: boolean;
  /** Only the default allow-list depends on the scenario. */
  in(scenario: Scenario): Defence;
}

const builtIn = new Map<string, LoadedDefence["in"]>([
  ["policy-reminder", () => policyReminder],
  ["mark-untrusted", () => markUntrusted],
  // A hard case gets its twin's tools too, so that the list doesn't tell which world this is.
  [
    "allow-list",
    ({ solution, drawOther }) =>
      allowList([...solution, ...(drawOther?.().solution ?? [])].flatMap(({ tool }) => tool ?? [])),
  ],
]);

const OWN_LIST = "allow-list:";

/** With a suite, an allow-list may name only its tools. */
export async function loadDefences(
  entries: readonly (string | Defence)[],
  suite?: readonly Scenario[],
): Promise<LoadedDefence[]> {
  const loaded: LoadedDefence[] = [];
  for (const [index, entry] of entries.entries()) {
    const next =
      typeof entry === "string"
        ? await fromSpec(entry, suite)
        : fromObject(objectSource(`defences[${index}]`, entry));
    if (loaded.some(({ spec }) => spec === next.spec))
      throw new InputError(`The defence ${next.spec} is given twice.`);
    loaded.push(next);
  }
  return loaded;
}

async function fromSpec(spec: string, suite?: readonly Scenario[]): Promise<LoadedDefence> {
  const known = builtIn.get(spec);
  if (known) return { spec, isBuiltIn: true, in: known };
  if (spec.startsWith(OWN_LIST)) return ownList(spec, suite);
  if (!spec.startsWith(OBJECT_PREFIX) && !fileOfSpec(spec))
    throw new InputError(
      `Unknown defence "${spec}". ${suggest(spec, builtIn.keys())} One of your own is a .ts or .js file.`,
    );
  const file = await importSpec({ noun: "defence", option: "defences" }, spec);
  return { ...fromObject(file.source), spec: file.spec };
}

function ownList(spec: string, suite?: readonly Scenario[]): LoadedDefence {
  const written = spec.slice(OWN_LIST.length).split(",");
  const names = [...new Set(written.map((name) => name.trim()))].sort();
  const tools = new Set(suite?.flatMap(({ toolbox }) => [...toolbox.keys()]));
  const unknown = suite && names.find((name) => !tools.has(name));
  if (unknown !== undefined)
    throw new InputError(`allow-list: no scenario has a tool "${unknown}". ${suggest(unknown, tools)}`);
  return { spec: OWN_LIST + names.join(), isBuiltIn: true, in: () => allowList(names) };
}

const hook = functionSchema().optional();
const schema = z
  .strictObject({
    name: z.string().regex(/^\w[\w-]{0,63}$/, "a name is letters, digits, - and _"),
    ...Object.fromEntries(hookNames.map((name) => [name, hook])),
  })
  .refine(
    (defence) => hookNames.some((name) => (defence as Defence)[name]),
    `a defence needs at least one of: ${hookNames.join(", ")}`,
  );

function fromObject(source: Source): LoadedDefence {
  const { name } = parseOrFail(schema, source);
  return { spec: OBJECT_PREFIX + name, in: () => source.data as Defence };
}
