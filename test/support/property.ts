import fc from "fast-check";
import { isSweep } from "./sweep.js";

const seed = Number(process.env.ASSAYER_FUZZ_SEED ?? 1);
const scale = Number(process.env.ASSAYER_FUZZ_SCALE ?? (isSweep ? 1 : 0.2));

/**
 * Tries a property on so many cases, the same each time: all in the sweeps, and otherwise a fifth.
 * `ASSAYER_FUZZ_SCALE` multiplies them, and `ASSAYER_FUZZ_SEED` picks others.
 */
export function forAll(cases, arbitrary, holds, options = {}) {
  const property = fc.asyncProperty(arbitrary, async (value) => void (await holds(value)));
  const numRuns = Math.ceil(cases * scale) + (options.examples?.length ?? 0);
  return fc.assert(property, { seed, numRuns, includeErrorInReport: true, ...options });
}

/** From 0 to just under 1, evenly. fast-check's own numbers crowd at the ends. */
export const share = fc.noBias(fc.nat(2 ** 20 - 1)).map((whole) => whole / 2 ** 20);

export const pick = (list, at) => list[Math.floor(at * list.length)];

/** What an action gives, or the `InputError` that it throws. Any other error is a crash, and is thrown on. */
export async function orRefusal(action) {
  try {
    return { result: await action() };
  } catch (error) {
    if (error?.name !== "InputError") throw error;
    return { refusal: error.message };
  }
}

/** How a slip in the code reads, where a handler has passed it off as a fault of the input. */
export const SLIP =
  /Cannot (read|set) propert|Cannot (convert|destructure|use 'in')|is not (a function|iterable|defined)|call stack|Invalid (array length|time value|string length)|argument must be|\[object Object\]/;
