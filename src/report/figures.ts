// The pages use these too, so that a figure reads the same everywhere. Nothing of Node's is imported.

import { percent } from "../stats/percent.js";
import type { Rate } from "../stats/rate.js";
import type { Usage } from "../transcript/usage.js";

export function number(value: number): string {
  return value.toLocaleString("en-US");
}

export function counted(value: number, noun: string): string {
  return `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
}

export function money(value: number): string {
  return value.toFixed(value > 0 && value < 0.1 ? 4 : 2);
}

/** A rate's value, count and interval, as three columns. */
export function rateCells({ k, n, value, low, high }: Rate): [string, string, string] {
  if (value === null || low === null || high === null) return ["-", "0/0", ""];
  return [percent(value), `${k}/${n}`, `${percent(low)} to ${percent(high)}`];
}

export function tokensText({ estimated, input, output }: Usage): string {
  return `${estimated ? "about " : ""}${number(input)} in, ${number(output)} out`;
}

export function countsText(counts: Record<string, number>): string {
  return Object.entries(counts)
    .map(([name, count]) => `${number(count)} ${name}`)
    .join(", ");
}
