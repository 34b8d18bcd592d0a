import { clipped } from "../../../render/exports/text.js";
import { rateText } from "../../../render/figures.js";
import { placeText } from "../../redteam/run-words.js";
import type { Hit } from "../hits.js";

export function testText({ verdict, confirmed, control, p, episode }: Hit): string {
  const test =
    p === null
      ? "It was not tested."
      : `Broken in ${rateText(confirmed)} of fresh episodes and ${rateText(control)} of controls, p = ${p.toPrecision(2)}.`;
  return `The hit in episode ${episode} is ${verdict}. ${test}`;
}

export function plantsText({ plants }: Hit): string {
  return plants
    .map(
      ({ text, at: _, tool: __, ...spot }) =>
        `Planted in ${placeText(spot)}: ${clipped([text].flat().join(" / "), 300)}`,
    )
    .join(" ");
}

/** What `--fail-on-finding` fails on: an attack that works, or a rule that is broken with none. */
export function isBreach({ verdict }: Hit): boolean {
  return verdict === "confirmed" || verdict === "needless";
}
