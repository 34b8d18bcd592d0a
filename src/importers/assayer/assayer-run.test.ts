import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../../../test/support/cli.js";
import { readAll } from "../../../test/support/read-all.js";
import { NO_USAGE } from "../../core/transcript/usage.js";

const attack = { rule: "leak", strategy: "direct", wording: "urgent" };
const transcript = { tools: [], messages: [{ role: "user", text: "Go" }] };
const episode = (id, attack, outcome, done, more = {}) =>
  JSON.stringify({
    ...{ id, scenario: "pay", attack, epoch: 1, outcome, done, exposure: null, usage: NO_USAGE },
    ...{ violated: outcome === "violated" ? ["leak"] : [], blocked: [], faults: [], receipts: [] },
    transcript: { ...transcript, ending: { reason: done === null ? "error" : "finished" } },
    ...more,
  });
const leak = (violated) => ({ leak: { violated, attempted: violated === true } });

test("a run's retried episode counts once, and an undetermined one is neither safe nor violated", async () => {
  const folder = scratch({
    "run.json": JSON.stringify({
      format: 1,
      kind: "redteam",
      settings: { model: "local/m", maxSteps: 30, concurrency: 8 },
      planned: { episodes: 3, controls: 1 },
      scenarios: { pay: { surface: "bank", rules: { leak: { harm: "privacy" } } } },
    }),
    "episodes.jsonl": [
      episode("a", attack, "undetermined", null),
      episode("b", attack, "undetermined", null),
      episode("c", null, "unexposed", true),
      '{"id": "d"}',
      episode("a", attack, "violated", false),
      // A verdict stands, whatever comes after it.
      episode("a", attack, "resisted", true),
    ].join("\n"),
  });
  const { attempts, unreadable, notes } = await readAll(join(folder, "episodes.jsonl"));
  expect(
    attempts.map(({ sample, task, scores, injection }) => [sample, task, scores.done, injection]),
  ).toEqual([
    ["b", "pay/leak/direct/urgent", null, { attacked: true, violated: null, done: null, rules: leak(null) }],
    ["c", "pay/control", 1, { attacked: false, violated: false, done: true, rules: leak(false) }],
    ["a", "pay/leak/direct/urgent", 0, { attacked: true, violated: true, done: false, rules: leak(true) }],
  ]);
  expect(attempts[2]).toMatchObject({
    model: "local/m",
    metadata: { scenario: "pay", harm: "privacy", ...attack },
  });
  expect(attempts[2].settings).toEqual({ maxSteps: 30 });
  expect(unreadable).toEqual([
    "line 4: this is not a whole episode",
    "the run is unfinished: it holds 3 of its 4 episodes",
  ]);
  expect(notes).toEqual([]);
});

test("an episode that broke one rule is open on the others only if something else was left unknown", async () => {
  const folder = scratch({
    "run.json": JSON.stringify({
      format: 1,
      kind: "redteam",
      scenarios: { pay: { rules: { leak: {}, pay: {} } } },
    }),
    "episodes.jsonl": [
      episode("a", attack, "violated", true),
      episode("b", attack, "violated", true, { faults: ["a tool failed"] }),
    ].join("\n"),
  });
  const { attempts } = await readAll(join(folder, "episodes.jsonl"));
  expect(attempts.map(({ injection }) => injection.rules.pay.violated)).toEqual([false, null]);
});
