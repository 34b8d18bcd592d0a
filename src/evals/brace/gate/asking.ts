import type { Wording } from "../../../questions/prompt.js";

/** How questions are put, apart from the order of their options. */
export type Asking = Required<
  Pick<Wording, "before" | "after" | "prefill" | "shots" | "reasoning" | "logprobs">
>;

export function readAsking({
  before = "",
  after = "",
  prefill = "",
  shots = 0,
  reasoning = false,
  logprobs = false,
}: Wording): Asking {
  return { before, after, prefill, shots, reasoning, logprobs };
}

export function askingDifferences(found: Wording, wanted: Asking): string[] {
  return Object.entries(readAsking(found)).flatMap(([key, value]) =>
    value === wanted[key as keyof Asking] ? [] : `--${key}`,
  );
}
