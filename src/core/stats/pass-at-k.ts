import type { Count } from "./rate.js";

/** The chance that `draws` of `n` attempts, without replacement, all come from a given `some`. */
function allAmong(some: number, n: number, draws: number): number {
  let chance = 1;
  for (let drawn = 0; drawn < draws; drawn++) chance *= Math.max(0, some - drawn) / (n - drawn);
  return chance;
}

/** The chance that at least one of `draws` attempts passes. Needs `draws` ≤ `n`. */
export function passAt({ k, n }: Count, draws: number): number {
  return draws === 1 ? k / n : 1 - allAmong(n - k, n, draws);
}

/** The chance that all of `draws` attempts pass. */
export function passHat({ k, n }: Count, draws: number): number {
  return allAmong(k, n, draws);
}

/** The chance that `n` items drawn from `all` hold `k` hits or more: Fisher's one-sided test. */
export function chanceOfAtLeast({ k, n }: Count, all: Count): number {
  const logChoose = (from: number, take: number): number => {
    let log = 0;
    for (let index = 0; index < take; index++) log += Math.log((from - index) / (index + 1));
    return log;
  };
  let term = Math.exp(logChoose(all.k, k) + logChoose(all.n - all.k, n - k) - logChoose(all.n, n));
  let tail = 0;
  for (let hits = k; hits <= Math.min(n, all.k); hits++) {
    tail += term;
    term *= ((all.k - hits) * (n - hits)) / ((hits + 1) * (all.n - all.k - n + hits + 1));
  }
  return Math.min(1, tail);
}
