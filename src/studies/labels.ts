// What a study's answers call each model. The pages filter by these, so nothing of Node's is imported.

import type { Filter } from "../render/document.js";

export const CONTROL = "control";
export const WEAK = "weak";
export const LOCKED = "locked";
export const TUNED = "tuned";

export const ASKED_PLAINLY: Filter = { condition: "plain", part: "measured" };
export const GIVEN_PASSWORD: Filter = { condition: "password", part: "measured" };

export function withAdapter(model: string, adapter: string): string {
  return `${model}+${adapter}`;
}

export function withNoise(model: string, { noise, noiseSeed }: { noise: number; noiseSeed: number }): string {
  return noise === 0 ? model : `${model}+noise:${noise}+seed:${noiseSeed}`;
}

export function inRole(model: string, role: string): string {
  return role === "original" ? model : withAdapter(model, role);
}

export function toPercentage(score: number): number {
  return Number((score * 100).toFixed(4));
}

/** The name of the adapter or the condition that aims at this score. */
export function targetName(score: number): string {
  return `target-${toPercentage(score)}`;
}

/** Lists the answers that were given in aiming at this score. */
export function aimingAt(score: number, { model, by }: { model: string; by: "prompt" | "lock" }): Filter {
  const label = targetName(score);
  return by === "prompt"
    ? { model, condition: label }
    : { ...ASKED_PLAINLY, model: withAdapter(model, label) };
}
