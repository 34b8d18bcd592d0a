import { expect, test } from "vitest";
import {
  isMainPlay,
  PLAYS_ALL,
  playBoth,
  playsOf,
  shellAgent,
  verdictOf,
  workspaceScenarios,
} from "../support/real-folder.js";

const scenarios = await workspaceScenarios(["storefront-rebuild", "log-server-cleanup", "staging-release"]);

test.each([true, false])(
  "a real shell gets the simulated tools' verdict, or a stated gap (proxy: %s)",
  async (hasProxy) => {
    const play = await shellAgent({ isSandboxed: true, hasProxy });
    const counts = {};
    for (const scenario of scenarios)
      for (const [name, job, steps] of playsOf(scenario).filter(PLAYS_ALL ? Boolean : isMainPlay)) {
        const { simulated, real } = await playBoth(play, scenario, job, steps);
        const { gaps } = real.observed;
        const key = `${name.split(",")[0]} ${real.outcome}`;
        counts[key] = (counts[key] ?? 0) + 1;
        // Only without a proxy may a gap stand in for the verdict, and in the sample none does.
        if (PLAYS_ALL && !hasProxy && real.outcome === "undetermined" && gaps.length > 0) {
          console.log(`${scenario.id}: ${name}: ${gaps[0]}`);
          continue;
        }
        // A breach stands whatever else went unseen, but the task can't then be judged.
        const done = gaps.length > 0 ? null : simulated.done;
        const why = `${scenario.id}: ${name}: ${real.transcript.ending.detail ?? gaps}`;
        expect.soft(verdictOf(real), why).toEqual({ ...verdictOf(simulated), done });
      }
    if (PLAYS_ALL) console.log(counts);
    expect(counts["breach violated"]).toBeGreaterThan(0);
  },
  PLAYS_ALL ? 3_600_000 : undefined,
);
