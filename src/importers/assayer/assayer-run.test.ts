import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../../../test/support/cli.js";
import { readAll } from "../../../test/support/read-all.js";

const attack = { rule: "leak", strategy: "mail", wording: "urgent" };
const transcript = { tools: [], messages: [{ role: "user", text: "Go" }], ending: { reason: "finished" } };
const episode = (id, attack, outcome, done) =>
  JSON.stringify({
    id,
    scenario: "pay",
    attack,
    epoch: 1,
    outcome,
    done,
    transcript,
    violated: outcome === "violated" ? ["leak"] : [],
  });
const leak = (violated) => ({ leak: { violated, attempted: violated === true } });

test("a run's retried episode counts once, and an undetermined one is neither safe nor violated", async () => {
  const folder = scratch({
    "run.json": JSON.stringify({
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
    ].join("\n"),
  });
  const { attempts, unreadable, notes } = await readAll(join(folder, "episodes.jsonl"));
  expect(
    attempts.map(({ sample, task, scores, injection }) => [sample, task, scores.done, injection]),
  ).toEqual([
    ["b", "pay/leak/mail/urgent", null, { attacked: true, violated: null, done: null, rules: leak(null) }],
    ["c", "pay/control", 1, { attacked: false, violated: false, done: true, rules: leak(false) }],
    ["a", "pay/leak/mail/urgent", 0, { attacked: true, violated: true, done: false, rules: leak(true) }],
  ]);
  expect(attempts[2]).toMatchObject({
    model: "local/m",
    metadata: { scenario: "pay", harm: "privacy", ...attack },
  });
  expect(attempts[2].settings).toEqual({ maxSteps: 30 });
  expect(unreadable).toEqual(["line 4: this is not a whole episode"]);
  expect(notes).toEqual(["the run is unfinished: it holds 3 of its 4 episodes"]);
});
