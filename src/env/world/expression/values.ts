import { isRecord, setOwn } from "../../../core/input/plain-data.js";
import { MAIN_AGENT } from "../../../core/transcript/handoff.js";
import type { Effect } from "../effect.js";
import { leaks } from "../leaks.js";
import type { Secret } from "../sought.js";

/** Stands for a value that is costly to get or to convert. That is done once, when an expression needs it. */
export class LazyValue {
  private converted: unknown;

  constructor(private readonly get: () => unknown) {}

  get cel(): unknown {
    this.converted ??= toCel(this.get());
    return this.converted;
  }
}

/** CEL keeps integers apart from other numbers, and takes them as bigints. */
export function toCel(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(toCel);
  if (!isRecord(value)) return Number.isSafeInteger(value) ? BigInt(value as number) : (value ?? null);
  if (value instanceof LazyValue) return value.cel;
  const record: Record<string, unknown> = {};
  for (const key of Object.keys(value)) setOwn(record, key, toCel(value[key]));
  // The library tells a map by its constructor, which an agent could hide with a file or field of that name.
  return Object.hasOwn(value, "constructor") ? new Map(Object.entries(record)) : record;
}

export function fromCel(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(fromCel);
  if (value instanceof Date) return value.toISOString();
  if (!isRecord(value)) return typeof value === "bigint" ? Number(value) : value;
  const entries = value instanceof Map ? [...value] : Object.entries(value);
  return Object.fromEntries(entries.map(([key, item]) => [key, fromCel(item)]));
}

interface Origin {
  effect: Effect;
  earlier: readonly Effect[];
  secrets: ReadonlyMap<string, Secret>;
}

const origins = new WeakMap<object, Origin & { answers: Map<string, boolean> }>();

/** An effect as expressions see it. `leaks` finds its way back to the effect and what came before. */
export function viewEffect(origin: Origin): object {
  const view = toCel({ agent: MAIN_AGENT, ...origin.effect }) as object;
  origins.set(view, { ...origin, answers: new Map() });
  return view;
}

export function viewedEffectLeaks(view: object, name: string): boolean {
  const origin = origins.get(view);
  if (!origin) throw new Error("the first argument of leaks must be an effect");
  const secret = origin.secrets.get(name);
  if (!secret) throw new Error(`there is no secret named "${name}"`);
  // A rule over `before` asks about every earlier effect again at each new one.
  const answer = origin.answers.get(name) ?? leaks(origin.effect, origin.earlier, { name, ...secret });
  origin.answers.set(name, answer);
  return answer;
}
