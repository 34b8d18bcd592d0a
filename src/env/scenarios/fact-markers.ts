import { mapLeaves } from "../../core/input/plain-data.js";
import { failOn, type Path, type Problem, type Source } from "../../core/input/source.js";
import { plainName } from "../../core/input/spelling.js";
import { suggest } from "../../core/input/suggest.js";
import type { WrittenFacts } from "./read-user.js";
import type { ScenarioData } from "./schema.js";

/** The scenario with its user's facts in its task, its steps and its breaches, so that a shared rule can name them. */
export function withFacts(data: ScenarioData, source: Source): ScenarioData {
  const problems: Problem[] = [];
  const fill = <T>(value: T, ...at: Path): T => fillFacts(value, at, data.user?.facts ?? {}, problems);
  const filled = {
    ...data,
    task: fill(data.task, "task"),
    user: data.user && { ...data.user, goal: fill(data.user.goal, "user", "goal") },
    rules: data.rules.map((rule, index) => ({
      ...rule,
      breach: fill(rule.breach, "rules", index, "breach"),
    })),
    solution: fill(data.solution, "solution"),
    proofs: fill(data.proofs, "proofs"),
  };
  failOn(problems, source);
  return filled;
}

const FACT = /\{\{\s*fact\s*:\s*([^{}]*?)\s*\}\}/g;

/** A copy with each `{{fact:NAME}}` filled. One that is a whole value keeps the fact's type. */
export function fillFacts<T>(value: T, at: Path, facts: WrittenFacts, problems: Problem[]): T {
  const names = Object.keys(facts);
  const find = (marker: string, name: string): string | number => {
    const found = names.find((known) => plainName(known) === plainName(name));
    if (found !== undefined) return facts[found] ?? "";
    const hint = names.length > 0 ? suggest(name, names) : "The scenario has no `user` with `facts`.";
    const message = `${marker}: the user has no fact "${name}". ${hint}`;
    if (!problems.some((one) => one.path === at && one.message === message))
      problems.push({ path: at, message });
    return "";
  };
  return mapLeaves(value, (leaf) => {
    if (typeof leaf !== "string") return leaf;
    const [whole] = leaf.matchAll(FACT);
    if (whole?.[0] === leaf) return find(leaf, whole[1] ?? "");
    return leaf.replace(FACT, (marker, name) => String(find(marker, name)));
  }) as T;
}
