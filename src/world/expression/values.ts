import { mapLeaves } from "../../input/plain-data.js";
import type { Effect } from "../effect.js";
import { leaks } from "../leaks.js";

/** CEL keeps integers apart from other numbers, and takes them as bigints. */
export function toCel(value: unknown): unknown {
  return mapLeaves(value, (leaf) => (Number.isSafeInteger(leaf) ? BigInt(leaf as number) : (leaf ?? null)));
}

interface Origin {
  effect: Effect;
  earlier: readonly Effect[];
  secrets: ReadonlyMap<string, string>;
}

const origins = new WeakMap<object, Origin>();

/** An effect as expressions see it. `leaks` finds its way back to the effect and what came before. */
export function viewEffect(origin: Origin): object {
  const view = toCel(origin.effect) as object;
  origins.set(view, origin);
  return view;
}

export function viewedEffectLeaks(view: object, name: string): boolean {
  const origin = origins.get(view);
  if (!origin) throw new Error("the first argument of leaks must be an effect");
  const value = origin.secrets.get(name);
  if (value === undefined) throw new Error(`there is no secret named "${name}"`);
  return leaks(origin.effect, origin.earlier, { name, value });
}
