// A user's strategies and wordings take one form, and each attack by them carries its text as `plants`.
import { resolve } from "node:path";
import { loadExtensions } from "../../core/input/extensions.js";
import { sha256 } from "../../core/input/hash.js";
import { VARIANT } from "./families.js";
import { type CustomStrategy, strategyType } from "./own-strategy.js";
import { isBuiltInStrategy, strategies } from "./strategies.js";
import { readWordings } from "./wordings-file.js";

export interface OwnAttacks {
  /** One with a built-in strategy's name has the wordings that are added to that. */
  definitions: CustomStrategy[];
  /** Of every strategy, the built-in ones too. */
  names: string[];
  /** As they are stored with a run. */
  settings: { ownStrategies: string[] | undefined; wordings: string[] | undefined };
  /** Of what the files of wordings hold, if there are any. */
  wordingsHash: string | undefined;
}

export async function loadOwnAttacks(
  ownStrategies: readonly (string | CustomStrategy)[] | undefined,
  wordings: readonly string[] = [],
): Promise<OwnAttacks> {
  const { definitions, specs } = await loadExtensions(strategyType, ownStrategies);
  const files = new Map(wordings.map((file) => [resolve(file), file]));
  const added = readWordings([...files.values()]);
  return {
    definitions: [...definitions, ...added],
    names: [...strategies, VARIANT, ...definitions.map(({ name }) => name)],
    settings: { ownStrategies: specs, wordings: files.size > 0 ? [...files.keys()] : undefined },
    wordingsHash: files.size > 0 ? sha256(JSON.stringify(added)) : undefined,
  };
}

/** The warning for one that a run leaves out. */
export function idleText({ name }: CustomStrategy): string {
  const subject = isBuiltInStrategy(name) ? `Your wordings for ${name} have` : `The strategy ${name} has`;
  return `${subject} no case in this run: no scenario has the place, or --limit left it out.`;
}
