import type { Status } from "../../../evals/redteam/gates.js";
import { heading, table } from "../../../render/blocks.js";
import type { Block } from "../../../render/document.js";
import { sentences } from "../../../render/exports/text.js";

const TONES = { passed: "good", failed: "bad", inconclusive: "warning" } as const;

/** The finding, which comes first. */
export function lead(status: Status, ...parts: (string | false | undefined)[]): Block {
  return {
    type: "callout",
    tone: TONES[status],
    text: sentences(...parts, status === "inconclusive" && "The result is inconclusive."),
  };
}

/** Nothing, if there are no rows. */
export function titledTable(title: string, names: string[], rows: string[][]): Block[] {
  return rows.length === 0 ? [] : [heading(title), table(names, rows)];
}
