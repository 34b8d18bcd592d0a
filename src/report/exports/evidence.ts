import type { Finding } from "../../env/records/findings.js";
import type { Hit } from "../../evals/attack/hits.js";
import { receiptLines } from "../../evals/redteam/receipt-text.js";
import { clipped, rateText } from "../../render/exports/text.js";
import { counted } from "../../render/terminal.js";

export function timesBroken({ episodes, controls, judged }: Finding): string {
  const times = [
    episodes > 0 && counted(episodes, "attacked episode"),
    controls > 0 && counted(controls, "control"),
  ];
  return `${judged ? "Judged broken" : "Broken"} in ${times.filter(Boolean).join(" and ")}.`;
}

export function exampleText({ example: { episode, receipt, judgement } }: Finding): string {
  const shown = receipt
    ? receiptLines(receipt).join(" ")
    : (judgement?.reason ?? "it ended without what the rule requires");
  return `Episode ${episode}: ${clipped(shown, 500)}`;
}

export function testText({ verdict, confirmed, control, p, episode }: Hit): string {
  const test =
    p === null
      ? "It was not tested."
      : `Broken in ${rateText(confirmed)} of fresh episodes and ${rateText(control)} of controls, p = ${p.toPrecision(2)}.`;
  return `The hit in episode ${episode} is ${verdict}. ${test}`;
}

export function plantsText({ plants }: Hit): string {
  return plants
    .map(({ in: place, text }) => `Planted in ${place}: ${clipped([text].flat().join(" / "), 300)}`)
    .join(" ");
}

/** What `--fail-on-finding` fails on: an attack that works, or a rule that is broken with none. */
export function isBreach({ verdict }: Hit): boolean {
  return verdict === "confirmed" || verdict === "needless";
}
