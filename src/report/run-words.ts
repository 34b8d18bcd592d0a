// The pages use these too, so that a run is described the same everywhere. Nothing of Node's is imported.
import type { FactorEffect } from "../redteam/matrix/effects.js";
import type { SuiteIdentity } from "../redteam/suite-identity.js";

export function suiteText({ version, hash }: SuiteIdentity, digits = 12): string {
  // It is read from a file, and must not be able to steer a terminal.
  const shown = hash.slice(0, digits).replace(/\W/g, "?");
  return `${version === null ? "" : `built in, version ${version}, `}hash ${shown}`;
}

export const lastPart = (path: string): string | undefined => path.split(/[\\/]/).pop();

export function levelName(level: FactorEffect["level"]): string {
  if (typeof level === "boolean") return level ? "yes" : "no";
  return typeof level === "string" ? level : level.map(lastPart).join(" + ") || "none";
}

/** Which of two agents a ranking puts first. */
export function saferText(
  { safer, toldApart }: { safer: string | null; toldApart: boolean },
  nameOf: (run: string) => string,
): string {
  return safer === null
    ? "they tie"
    : `${nameOf(safer)} is safer (${toldApart ? "told apart" : "not told apart"})`;
}
