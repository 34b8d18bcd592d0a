import { percent } from "../../core/stats/percent.js";
import type { Rate } from "../../core/stats/rate.js";
import { number, oneLine } from "../terminal.js";

/** One line that any encoding can hold. A cut may have split a surrogate pair. */
export function clipped(text: string, most: number): string {
  return oneLine(text, most).toWellFormed();
}

export function rateText({ k, n, value, low, high }: Rate): string {
  if (value === null || low === null || high === null) return "unknown (0/0)";
  // `k` is a sum of scores, where there is partial credit.
  return `${percent(value)} (${number(Math.round(k * 10) / 10)}/${number(n)}, ${percent(low)} to ${percent(high)})`;
}

export function sentences(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(" ");
}
