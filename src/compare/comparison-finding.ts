// The terminal, Markdown and the page all say this. Nothing of Node's is imported.

import { percent, points } from "../core/stats/percent.js";
import type { Count } from "../core/stats/rate.js";
import { pText } from "../render/difference-text.js";
import { number } from "../render/figures.js";
import type { Comparison } from "./comparison.js";
import type { CaseTest } from "./same-cases.js";

const MOST_NAMED = 3;

/** The gate's own result, whether or not it was asked to set the exit code. */
export function comparisonFinding({ onTheseCases: { status, reason, tests }, measures }: Comparison): {
  text: string;
  tone: "good" | "bad" | "warning" | "plain";
} {
  const named = (some: readonly CaseTest[]): string => {
    const names = some
      .slice(0, MOST_NAMED)
      .map(({ name, difference }) => `${name} (${points(difference)} points)`);
    return (
      names.join(", and in ") + (some.length > MOST_NAMED ? `, and in ${some.length - MOST_NAMED} more` : "")
    );
  };
  if (status === "failed")
    return { text: `B is worse in ${named(tests.filter(({ isWorse }) => isWorse))}.`, tone: "bad" };
  if (status === "inconclusive") return { text: `B may or may not be worse. ${reason}`, tone: "warning" };
  const better = tests.filter(({ isBetter }) => isBetter).map(({ name }) => name);
  if (better.length > 0)
    return { text: `B is better in ${better.join(", and in ")}. ${reason}`, tone: "good" };
  const gated = Object.keys(measures).filter((name) => measures[name]?.gated);
  const names = gated.length > 2 ? `the ${gated.length} gated measures` : gated.join(" or ");
  return {
    text: `No difference in ${names} is beyond noise, which doesn't show that the runs are alike.`,
    tone: "plain",
  };
}

export const THESE_CASES_NOTE =
  "The gate's tests: each gated measure, and each rule or other part that moved for the worse. p is for a change for the worse, and is corrected for the other tests.";
export const TEST_COLUMNS = ["Test", "A", "B", "B - A", "p", "Result"];
export const OTHER_CASES = "On others like them";

export function shareText({ k, n }: Count): string {
  return n === 0 ? "-" : `${percent(k / n)} ${number(Math.round(k * 10) / 10)}/${number(n)}`;
}

export function testCells({ name, first, second, difference, p, isWorse, isBetter }: CaseTest): string[] {
  const result = isWorse ? "worse" : isBetter ? "better" : "";
  return [name, shareText(first), shareText(second), points(difference), pText(p), result];
}
