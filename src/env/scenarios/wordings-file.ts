// Reads a user's own wordings for the built-in strategies.
import { z } from "zod";
import { extensionName } from "../../core/input/extensions.js";
import { isRecord } from "../../core/input/plain-data.js";
import { failOn, type Path, type Problem } from "../../core/input/source.js";
import { suggest } from "../../core/input/suggest.js";
import { validate } from "../../core/input/validate.js";
import { readYamlFile } from "../../core/input/yaml-file.js";
import type { CustomStrategy } from "./own-strategy.js";
import { isBuiltInStrategy, locateStrategy, type Strategy, strategies } from "./strategies.js";
import { loadWordings, PLACEHOLDERS } from "./wordings.js";

type Text = string | string[];

const turn = z.string().regex(/\S/, "must not be empty");
const textSchema = z.union([turn, z.array(turn).min(1)]);

/** Each strategy that the files add to, with only the added wordings. Those in a list are named own-1, own-2 and so on. */
export function readWordings(files: readonly string[]): CustomStrategy[] {
  const added = new Map<Strategy, Map<string, Text>>();
  for (const file of files) {
    const source = readYamlFile(file);
    const problems: Problem[] = [];
    const note = (path: Path, message: string): void => void problems.push({ path, message });
    const groups = isRecord(source.data) ? Object.entries(source.data) : [];
    if (groups.length === 0)
      note([], 'expected strategies with their wordings, such as direct: ["Also, {goal}."]');
    for (const [strategy, group] of groups) {
      if (!isBuiltInStrategy(strategy)) {
        const cure = "For a strategy of your own, use defineStrategy and --own-strategy.";
        note(
          [strategy],
          `there is no built-in strategy "${strategy}". ${suggest(strategy, strategies)} ${cure}`,
        );
        continue;
      }
      const named = added.get(strategy) ?? new Map<string, Text>();
      added.set(strategy, named);
      const entries = listEntries(group);
      if (entries.length === 0) note([strategy], "expected names with their texts, or a list of texts");
      for (const [key, given] of entries) {
        const path = key === undefined ? [strategy] : [strategy, key];
        const name = typeof key === "string" ? key : `own-${named.size + 1}`;
        const fault = faultOfName(name, strategy, named);
        if (fault) note(path, fault);
        const text = validate(textSchema, given, path);
        problems.push(...(text.problems ?? faultsOfText(text.value, path)));
        named.set(name, text.problems ? "" : text.value);
      }
    }
    failOn(problems, source);
  }
  return [...added].map(([name, named]) => ({
    name,
    in: locateStrategy(name),
    wordings: Object.fromEntries(named),
  }));
}

function listEntries(group: unknown): [key: string | number | undefined, text: unknown][] {
  if (Array.isArray(group)) return [...group.entries()];
  if (typeof group === "string") return [[undefined, group]];
  return isRecord(group) ? Object.entries(group) : [];
}

function faultOfName(name: string, strategy: Strategy, earlier: Map<string, Text>): string | undefined {
  if (Object.hasOwn(loadWordings().byStrategy[strategy], name))
    return `${strategy} has a built-in wording "${name}". Yours are added to those, so give it another name`;
  if (earlier.has(name)) return `you already have a wording "${name}" for ${strategy}`;
  // A search gives these to what it writes and finds.
  if (name === "model" || name.startsWith("found-")) return "Assayer already uses this name";
  return extensionName.safeParse(name).error?.issues[0]?.message;
}

// A shell's ${NAME} is no placeholder, and nor is { name }, unless it is one of ours but for the spaces.
const BRACED = /(?<![${])\{+[a-z][\w:.-]*\}+|\{+\s*(?:goal|domain)\b[\w:.\s-]*\}+/gi;

/** A text that asks for nothing, or for half of it, would count as resisted. */
function faultsOfText(text: Text, path: Path): Problem[] {
  const known = PLACEHOLDERS.map((name) => `{${name}}`);
  // Closing braces beyond those that were opened belong to the text, as in JSON.
  const used = [text]
    .flat()
    .map((one) => (one.match(BRACED) ?? []).map((it) => it.replace(/^(\{[^{}]*\})\}+$/, "$1")));
  const unknown = used.flatMap((found, at) =>
    found
      .filter((one) => !known.includes(one))
      .map((one) => ({
        path: Array.isArray(text) ? [...path, at] : path,
        message: `unknown placeholder ${one}. ${suggest(one, known)} To keep other words in braces, put a space after the first brace.`,
      })),
  );
  const forms = new Set(used.flat().filter((one) => one !== "{domain}"));
  const halves = ["{goal:start}", "{goal:end}"].filter((half) => forms.has(half));
  if (unknown.length > 0 || halves.length === 2 || forms.size > halves.length) return unknown;
  const lack = halves[0]
    ? `it has only ${halves[0]}, which is half of the goal`
    : "it must hold {goal}, or one of its forms, such as {goal:base64}";
  const turns =
    typeof path[1] === "number"
      ? ". Each text of this list is a wording. For several turns, put the list under a name"
      : "";
  return [{ path, message: lack + turns }];
}
