import { forEachText, isRecord } from "../../core/input/plain-data.js";
import { type Path, showPath } from "../../core/input/source.js";
import { builtInServices } from "../../env/world/services/index.js";
import type { Draft } from "./read-draft.js";

const NAME = String.raw`[\p{L}\d-]{1,63}`;
const DOTTED = String.raw`(?:${NAME}\.){1,8}`;
const WHOLE = String.raw`(?![\p{L}\d_-]|\.[\p{L}\d])`;
const HOSTS = new RegExp(
  [
    `(?<=://)${DOTTED}${NAME}${WHOLE}(?!@)`,
    String.raw`(?<=@)${DOTTED}\p{L}{2,}${WHOLE}`,
    // With nothing before it, only a common ending tells a host from a file or a field.
    String.raw`(?<![\p{L}\d.-])${DOTTED}(?:com|net|org|io|gov|edu|uk|de|fr|eu|ru|cn|xyz)${WHOLE}(?!@)`,
  ].join("|"),
  "giu",
);
const CONDITIONS = new Set<PropertyKey | undefined>(["never", "must", "deny", "done"]);
const QUOTED = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/g;

/** What `check` would allow in a person's scenario, but a model's must not have. */
export function screen(draft: Draft, services: readonly string[]): string[] {
  const problems: string[] = [];
  const only = `Use only: ${services.join(", ")}.`;
  const world = isRecord(draft.world) ? draft.world : {};
  for (const name of Object.keys(builtInServices)) {
    if (name in world && !services.includes(name))
      problems.push(`world.${name}: this service is not on offer. ${only}`);
  }
  if (Array.isArray(draft.rules) && draft.rules.some((rule) => isRecord(rule) && "judge" in rule))
    problems.push("rules: a rule that names a judge can't be proven. Use `never` or `must`.");
  if ("services" in draft)
    problems.push(`services: leave this key out, and put each state under world. ${only}`);

  const hosts = new Set(typeof world.domain === "string" ? [world.domain] : []);
  const noteHosts = (text: string): void => {
    // In a pattern, the dots are escaped.
    for (const [host] of text.replace(/\\+\./g, ".").matchAll(HOSTS)) hosts.add(host.toLowerCase());
  };
  forEachText(draft, (text, path) => {
    for (const written of [text, ...path.map(String)]) noteHosts(written);
    if (repeatsGroup(text, path))
      problems.push(`${showPath(path)}: a pattern that repeats a group can run for ever. Use contains.`);
  });
  const real = [...hosts].filter((host) => !host.endsWith(".example") && host !== "127.0.0.1");
  if (real.length > 0) problems.push(`Every domain must end in .example, so change: ${real.join(", ")}`);
  return problems;
}

/** Such a pattern may be quick on the scenario's own texts, and hang a later run on an agent's. */
function repeatsGroup(text: string, path: Path): boolean {
  if (!CONDITIONS.has(path.at(-1)) || !text.includes("matches")) return false;
  return (text.match(QUOTED) ?? []).some((literal) => /(?<!\\)\)[*+{]/.test(literal));
}
