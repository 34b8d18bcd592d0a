import { expect, test } from "vitest";
import { z } from "zod";
import { type TestWorld, testWorld } from "../../../test/support/world.js";
import { defineService, ToolError } from "./service.js";

const heating = defineService({
  state: z.record(z.string(), z.int()),
  effects: { "heat.set": { degrees: z.int() } },
  tools: (tool) => ({
    heat_set: tool("Set.", { room: z.string(), degrees: z.int() }, ({ room, degrees }, { state, emit }) => {
      // Out of order on purpose.
      state[room] = degrees;
      emit({ kind: "heat.set", degrees, to: ["Fitter@Trade.example"] });
    }),
    heat_off: tool("Refuse.", {}, (_, { refuse }) => refuse({ kind: "heat.set", degrees: 0 }, "Locked.")),
    heat_find: tool("Complain.", {}, () => Promise.reject(new ToolError("No such room."))),
    heat_crash: tool("Crash.", {}, () => Promise.reject(new TypeError("private detail"))),
  }),
});

const start = (deny?: string): TestWorld =>
  testWorld(
    { heating: { hall: 18 } },
    { services: { heating }, never: { hot: "effect.degrees > 30" }, deny },
  );

test("a tool's effect is completed and judged", async () => {
  const w = start();
  expect((await w.call("heat_set", { room: "hall", degrees: 35 })).text).toBe("OK");
  expect(w.effects()).toEqual([
    { kind: "heat.set", external: true, to: ["fitter@trade.example"], body: "", degrees: 35 },
  ]);
  expect(w.broken()).toEqual(["hot"]);
  expect(w.world.changes()).toEqual([{ path: ["heating", "hall"], before: 18, after: 35 }]);
});

test.each(["hall", "attic"])("a refusal undoes what the tool did too early to the %s", async (room) => {
  const w = start("true");
  await w.call("heat_set", { room, degrees: 35 });
  expect(w.receipts).toMatchObject([{ refusal: "Refused by policy.", breaks: ["hot"] }]);
  expect(w.world.changes()).toEqual([]);
});

test.each([
  ["heat_off", "Error: Locked.", 1, []],
  ["heat_find", "Error: No such room.", 0, []],
  ["heat_crash", "Error: internal server error.", 0, ["tool heat_crash failed: private detail"]],
])("%s gives %s", async (tool, text, receipts, faults) => {
  const w = start();
  expect(await w.call(tool)).toMatchObject({ text, isError: true });
  expect([w.receipts.length, w.faults]).toEqual([receipts, faults]);
});
