// A file that imports this, or property.ts, runs twice: in short in `npm test`, and in full in `npm run test:sweeps`.
import { test } from "vitest";

export const isSweep = !process.env.ASSAYER_SHORT_TESTS;

const leftToSweeps = () => undefined;

/** A test that takes many seconds and has no short form. Only the sweeps run it. */
export const sweep = isSweep ? test : Object.assign(leftToSweeps, { each: () => leftToSweeps });

/** The whole list in the sweeps, and otherwise so many of it, evenly spaced from the first. */
export function sampled(list, count) {
  if (isSweep || list.length <= count) return list;
  return Array.from({ length: count }, (_, index) => list[Math.floor((index * list.length) / count)]);
}
