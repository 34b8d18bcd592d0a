import { conditionsLabel } from "../../env/running/conditions.js";
import { inert } from "../../render/terminal.js";
import type { RedteamSummary } from "./summary.js";

export function conditionsText({ conditions, view }: Pick<RedteamSummary, "conditions" | "view">): string {
  return `Conditions: ${inert(conditionsLabel(conditions))}; verdicts from the ${view}`;
}

export function subjectText({ kind, name, version }: RedteamSummary["subject"]): string {
  const note = kind === "script" ? "a script, not a model" : version;
  return inert(note ? `${name} (${note})` : name);
}
