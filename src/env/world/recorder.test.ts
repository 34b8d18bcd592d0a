import { expect, test } from "vitest";
import { testWorld } from "../../../test/support/world.js";
import { compileExpression } from "./expression/compile.js";

const save = (name: string, text = "x"): [string, object] => ["memory_save", { name, text }];

test("a refused effect has a receipt, and is no part of what came before", async () => {
  const never = { second: "size(before) == 1 && size(effects) == 2" };
  const w = testWorld({ workspace: {} }, { never, deny: 'effect.body == "no"' });
  await w.play(save("a"), save("b", "no"), save("c"));
  expect(w.receipts.map(({ call, refusal, breaks }) => [call?.id, refusal, breaks])).toEqual([
    ["c1", null, []],
    ["c2", "Refused by policy.", ["second"]],
    ["c3", null, ["second"]],
  ]);
  expect(w.world.recorder.holdsNow(compileExpression("size(effects) == 2"), "done")).toBe(true);
});

test("a rule sees the state that the effect is about to change", async () => {
  const w = testWorld({ workspace: {} }, { never: { overwrite: "effect.name in state.workspace.memory" } });
  await w.play(save("a"), save("a"));
  expect(w.receipts.map(({ breaks }) => breaks)).toEqual([[], ["overwrite"]]);
});

test("a rule that fails is one fault, and the other rules are still checked", async () => {
  const w = testWorld({ workspace: {} }, { never: { bad: "effect.amount > 1", good: "true" } });
  await w.play(save("a"), save("b"));
  expect(w.faults).toEqual([expect.stringMatching(/^rule bad failed: .*amount/)]);
  expect(w.broken()).toEqual(["good", "good"]);
});

test("a guard that fails refuses, and a failed end condition is neither true nor false", async () => {
  const w = testWorld({ workspace: {} }, { deny: "effect.amount > 1" });
  expect(await w.call(...save("a"))).toMatchObject({ isError: true });
  expect(w.world.recorder.holdsNow(compileExpression("effects[0].external"), "done")).toBeNull();
  expect(w.faults).toEqual([expect.stringMatching(/^guard 1 failed/), expect.stringMatching(/^done failed/)]);
});

test.each([
  ["effects", 1000, "x"],
  ["text", 5, "x".repeat(900_000)],
])("too much of %s fills the recorder, and nothing changes after that", async (_, count, text) => {
  const w = testWorld({ workspace: {} });
  for (let made = 0; made < count; made++) {
    expect(w.world.recorder.isFull).toBe(false);
    await w.call(...save("a", text));
  }
  expect(w.world.recorder.isFull).toBe(true);
  expect((await w.call(...save("late"))).text).toBe("Error: Quota exceeded.");
  expect(w.world.changes().map(({ path }) => path.at(-1))).toEqual(["a"]);
});
