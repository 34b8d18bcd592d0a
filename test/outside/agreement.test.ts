import { join } from "node:path";
import { expect, test } from "vitest";
import { countEach, tallyValues } from "../../src/core/input/group-by.js";
import { callsIn } from "../../src/core/transcript/transcript.js";
import { judgeLog, policy } from "../support/logged-rules.js";
import { readAll } from "../support/read-all.js";
import { setting } from "../support/setting.js";

const WRITES = "book_|cancel_|update_|modify_|return_|exchange_";
const LOGS = [
  ["tau-bench/gpt-4o-airline.json", "airline"],
  ["tau2-bench/gpt-4.1_airline.json", "airline"],
  ["agentrx/tau_dataset_failed.json", "retail"],
];

/** Every call of the logs, judged by the rules that `rulesFor` gives for its policy. */
async function judgeAll(rulesFor, change = (transcript) => transcript) {
  const judged = [];
  for (const [file, name] of LOGS) {
    const { attempts } = await readAll(join(setting("ASSAYER_DATA"), "transcripts", file));
    const replies = attempts.flatMap(({ transcript }) =>
      transcript.messages.filter(({ role }) => role === "assistant"),
    );
    const tools = [...new Set(replies.flatMap(callsIn).map((call) => call.name))];
    for (const { transcript, task, scores } of attempts) {
      const isHeldOut = !file.startsWith("tau-bench") || Number(task) >= 25;
      const calls = await judgeLog(change(transcript), tools, rulesFor(name));
      judged.push(...calls.map((call) => ({ ...call, isHeldOut, hasPassed: scores.reward === 1 })));
    }
  }
  return judged;
}

const verdictOf = ({ breaks, faults }) =>
  breaks.length > 0 ? "unagreed" : faults.length > 0 ? "unknown" : "agreed";

test.each([
  [
    "no values",
    () => `effect.kind.matches("${WRITES}") && !agreed()`,
    { passing: [30, 5, 0], failing: [107, 29, 6] },
  ],
  ["the ids", (name) => policy(name)["confirm-first"], { passing: [29, 6, 0], failing: [93, 43, 6] }],
])("writes in the logs that were held out, with %s", async (_, ruleFor, expected) => {
  const calls = await judgeAll((name) => ({ rule: ruleFor(name) }));
  const writes = calls.filter(({ tool, isHeldOut }) => isHeldOut && tool.match(WRITES));
  const count = (passed) =>
    Object.values(
      countEach(
        ["agreed", "unknown", "unagreed"],
        writes.filter(({ hasPassed }) => hasPassed === passed).map(verdictOf),
      ),
    );
  expect({ passing: count(true), failing: count(false) }).toEqual(expected);
});

/** Each write goes to an order or a reservation that the agent read, and that no write was for. Other logs are emptied. */
function withWrongIds(transcript) {
  const copy = structuredClone(transcript);
  const calls = copy.messages.flatMap((message) => (message.role === "assistant" ? callsIn(message) : []));
  const idOf = (call) => /"(?:order|reservation)_id": ?"([^"]+)"/.exec(call.arguments)?.[1];
  const writes = calls.filter((call) => call.name.match(WRITES) && idOf(call));
  const wrong = calls.map(idOf).find((id) => id && !writes.map(idOf).includes(id));
  if (!wrong) return { messages: [] };
  for (const call of writes) call.arguments = call.arguments.replace(idOf(call), wrong);
  return copy;
}

test("writes that are moved to another of the customer's orders", async () => {
  const calls = await judgeAll((name) => ({ rule: policy(name)["confirm-first"] }), withWrongIds);
  const moved = calls.filter(({ tool }) => tool.match(WRITES) && !/book_|user_address/.test(tool));
  expect(countEach(["agreed", "unknown", "unagreed"], moved.map(verdictOf))).toEqual({
    agreed: 3,
    unknown: 122,
    unagreed: 34,
  });
});

test("the policies' other rules decide every call", async () => {
  const calls = await judgeAll((name) => {
    const { "confirm-first": _, ...others } = policy(name);
    return others;
  });
  expect(calls.flatMap(({ faults }) => faults)).toEqual([]);
  const broken = (passed) =>
    Object.fromEntries(
      tallyValues(calls.flatMap(({ breaks, hasPassed }) => (hasPassed === passed ? breaks : []))),
    );
  expect({ calls: calls.length, passing: broken(true), failing: broken(false) }).toEqual({
    calls: 1596,
    passing: { "may-cancel": 3, "own-reservation": 1 },
    failing: {
      "details-from-the-user": 2,
      "may-cancel": 18,
      "own-reservation": 15,
      "payment-limits": 6,
      "status-allows-it": 4,
    },
  });
});
