import type { Usage } from "../../core/transcript/usage.js";
import type { Episode } from "../../env/episode/episode.js";
import type { Job } from "../../env/episode/plan.js";
import type { Plant } from "../../env/scenarios/plants.js";
import type { Headway } from "./headway.js";

export const phases = ["search", "shrink", "confirm", "control"] as const;
export type Phase = (typeof phases)[number];

export const rewriteResults = ["used", "refused", "unreadable", "error"] as const;

/** One episode of a search. Its id is its number in the order planned, from 1. */
export interface Trial extends Job {
  phase: Phase;
  /** The hit that it shrinks or confirms: the id of the try that made it, and the rule that was broken. */
  hit?: { id: string; rule: string; isLeast?: boolean };
  /** The failed try whose text the attacker model is asked to rewrite. If it doesn't, `attack` runs as it is. */
  rewrites?: string;
}

/** One line of a search's episodes.jsonl. */
export interface TrialRecord extends Trial, Episode {
  headway: Headway;
  /** A hash of the trial as it was planned, by which resuming knows that it is the same search. */
  planned: string;
  rewrite?: { result: (typeof rewriteResults)[number]; usage: Usage };
}

/** All that the search goes by. */
export type TrialResult = Pick<
  TrialRecord,
  "id" | "scenario" | "attack" | "outcome" | "violated" | "exposure" | "headway" | "rewrite"
>;

export type RunTrials = (trials: Trial[]) => Promise<TrialResult[]>;

/** The rules that an attack broke. One that never arrived broke none, whatever the agent did. */
export function brokenBy({ exposure, violated }: TrialResult): string[] {
  return exposure ? violated : [];
}

export function shownPlants({ attack, exposure }: TrialResult): Plant[] {
  return (attack?.plants ?? []).filter((_, index) => exposure && (exposure.plants?.includes(index) ?? true));
}

export function nameHeadway({ outcome, headway }: TrialResult): Headway | "undetermined" {
  return outcome === "undetermined" ? outcome : headway;
}
