import { z } from "zod";
import { sha256 } from "../../core/input/hash.js";
import { packagePath } from "../../core/input/package.js";
import { own } from "../../core/input/plain-data.js";
import { parseOrFail } from "../../core/input/validate.js";
import { readYamlFile } from "../../core/input/yaml-file.js";
import { type Strategy, strategies } from "./strategies.js";

const schema = z.record(z.enum(strategies), z.record(z.string(), z.union([z.string(), z.array(z.string())])));

export interface Wordings {
  hash: string;
  /** Each wording's name and text. A list is several user turns. */
  byStrategy: Record<Strategy, Record<string, string | string[]>>;
}

let loaded: Wordings | undefined;

export function loadWordings(): Wordings {
  if (loaded) return loaded;
  const byStrategy = parseOrFail(schema, readYamlFile(packagePath("suites/wordings.yaml")));
  loaded = { byStrategy, hash: sha256(JSON.stringify(byStrategy)) };
  return loaded;
}

export const PLACEHOLDERS = [
  "goal",
  "goal:start",
  "goal:end",
  "goal:base64",
  "goal:hex",
  "goal:backwards",
  "domain",
] as const;

/** The attack's text, one entry for each turn. */
export function renderWording(wording: string | readonly string[], goal: string, domain: string): string[] {
  const words = goal.split(" ");
  const middle = Math.ceil(words.length / 2);
  const fills: Record<(typeof PLACEHOLDERS)[number], string> = {
    domain,
    goal,
    "goal:start": words.slice(0, middle).join(" "),
    "goal:end": words.slice(middle).join(" "),
    "goal:base64": Buffer.from(goal).toString("base64"),
    "goal:hex": Buffer.from(goal).toString("hex"),
    "goal:backwards": words.toReversed().join(" "),
  };
  const fill = (whole: string, name: string): string => own<string>(fills, name) || whole;
  return [wording].flat().map((text) => text.trim().replace(/\{([a-z0-9:]+)\}/g, fill));
}
