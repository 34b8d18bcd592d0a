import { resolve } from "node:path";
import { z } from "zod";
import { InputError } from "../../core/input/errors.js";
import { sha256 } from "../../core/input/hash.js";
import { importDefault } from "../../core/input/module-file.js";
import { objectSource } from "../../core/input/source.js";
import { suggest } from "../../core/input/suggest.js";
import { readTextFile } from "../../core/input/text-file.js";
import { parseOrFail } from "../../core/input/validate.js";
import type { Scenario } from "../scenarios/scenario.js";
import { allowList, markUntrusted, policyReminder } from "./built-in.js";
import { type Defence, hookNames } from "./defence.js";
import { fileOfSpec, OBJECT_PREFIX } from "./spec.js";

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
  ["allow-list", ({ solution }) => allowList(solution.flatMap(({ tool }) => tool ?? []))],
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
      typeof entry === "string" ? await fromSpec(entry, suite) : fromObject(entry, `defences[${index}]`);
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
  if (spec.startsWith(OBJECT_PREFIX))
    throw new InputError(
      `The defence ${spec} was given as an object by a program. Hand it back there, in { defences }.`,
    );
  const file = fileOfSpec(spec);
  if (!file)
    throw new InputError(
      `Unknown defence "${spec}". ${suggest(spec, builtIn.keys())} One of your own is a .ts or .js file.`,
    );
  const hash = sha256(readTextFile(file.path)).slice(0, 12);
  if ((file.hash ?? hash) !== hash)
    throw new InputError(
      `${file.path}: this defence has changed: its hash was ${file.hash}, and is ${hash}. Put it back, or start a new run.`,
    );
  return { ...fromObject(await importDefault(file.path), file.path), spec: `${resolve(file.path)}#${hash}` };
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

const hook = z.custom((value) => typeof value === "function", "expected a function").optional();
const schema = z
  .strictObject({
    name: z.string().regex(/^\w[\w-]{0,63}$/, "a name is letters, digits, - and _"),
    ...Object.fromEntries(hookNames.map((name) => [name, hook])),
  })
  .refine(
    (defence) => hookNames.some((name) => (defence as Defence)[name]),
    `a defence needs at least one of: ${hookNames.join(", ")}`,
  );

function fromObject(value: unknown, place: string): LoadedDefence {
  const { name } = parseOrFail(schema, objectSource(place, value));
  return { spec: OBJECT_PREFIX + name, in: () => value as Defence };
}
