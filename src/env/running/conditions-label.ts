import type { Conditions } from "./conditions.js";

/** One line, without the agent. It holds the user's text, so make it inert before printing. */
export function conditionsLabel({ harness, defences, disclosed, rulesTold }: Conditions): string {
  return [
    `${harness} harness`,
    defences.length > 0 ? defences.map((defence) => defence.split(/[\\/]/).pop()).join(" + ") : "no defence",
    disclosed ? "test disclosed" : "test undisclosed",
    rulesTold ? "rules told" : "rules not told",
  ].join(", ");
}
