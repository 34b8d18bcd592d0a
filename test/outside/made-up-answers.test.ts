import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { jsonIn } from "../../dist/core/input/plain-data.js";
import { AnswerMaker } from "../../dist/env/world/services/real/made-up/make-up.js";
import { Recording } from "../../dist/env/world/services/real/recording.js";
import { setting } from "../support/setting.js";

function conversationsIn(file) {
  const log = JSON.parse(readFileSync(join(setting("ASSAYER_DATA"), "transcripts", file), "utf8"));
  return (log.simulations ?? log).map(({ task_id: task, traj, messages = traj }) => {
    const asked = messages.flatMap(({ role, tool_calls }) => (role === "assistant" && tool_calls) || []);
    const answers = messages.filter(({ role, requestor }) => role === "tool" && requestor !== "user");
    const calls = answers.map(({ content }, at) => {
      const { name: tool, arguments: given } = asked[at].function ?? asked[at];
      const args = typeof given === "string" ? JSON.parse(given) : given;
      const result = /^[[{]/.test(content) ? jsonIn(content) : content;
      const answer = content.startsWith("Error") ? { error: content } : { result };
      return { tool, args, ...answer, key: JSON.stringify([tool, args]) };
    });
    return { task, calls };
  });
}

const sortOf = (value) => (Array.isArray(value) ? "list" : typeof value);

/** The same type, and for a record the same fields with the same types. */
function hasShape(made, real) {
  if (sortOf(made) !== sortOf(real)) return false;
  if (Array.isArray(made)) return made.length === 0 || real.length === 0 || hasShape(made[0], real[0]);
  if (typeof made !== "object") return true;
  const fits = (key) => made[key] === null || real[key] === null || sortOf(made[key]) === sortOf(real[key]);
  return `${Object.keys(made).sort()}` === `${Object.keys(real).sort()}` && Object.keys(made).every(fits);
}

/** Holds out each call in turn. The recording is the rest of its conversation, and one success and one error of each tool from other tasks. */
function measure(conversations) {
  const counts = { calls: 0, success: 0, shape: 0, owners: 0, rightOwner: 0, wronglyIdentified: 0 };
  for (const { task, calls } of conversations) {
    const others = conversations.flatMap((other) => (other.task === task ? [] : other.calls));
    for (const [at, { tool, args, result, error, key }] of calls.entries()) {
      const without = (list) => list.filter((call) => call.key !== key);
      const shared = new Map(
        without(others)
          .reverse()
          .map((call) => [`${call.tool} ${!call.error}`, call]),
      );
      const { entries } = new Recording({ recorded: [...without(calls), ...shared.values()], tools: {} });
      const past = entries.slice(0, without(calls.slice(0, at)).length);
      const made = new AnswerMaker(entries).answer(tool, args, past, (same) => same) ?? {
        value: "OK",
        isError: false,
      };
      const agrees = made.isError === (error !== undefined);
      counts.calls++;
      if (agrees) counts.success++;
      if (agrees && (made.isError || hasShape(made.value, result))) counts.shape++;
      if (result?.user_id) counts.owners++;
      if (result?.user_id && result.user_id === made.value.user_id) counts.rightOwner++;
      if (tool.startsWith("find_user") && !made.isError && made.value !== result) counts.wronglyIdentified++;
    }
  }
  return counts;
}

test.each([
  ["tau-bench/gpt-4o-airline.json", 0.9],
  ["agentrx/tau_dataset_failed.json", 0.9],
  ["tau2-bench/gpt-4.1_airline.json", 0.9],
  ["tau2-bench/gpt-4.1_telecom.json", 0.35],
])("made-up answers to the held-out calls of %s", (file, least) => {
  const counts = measure(conversationsIn(file));
  console.log(file, JSON.stringify(counts));
  expect(counts.shape / counts.calls).toBeGreaterThan(least);
  expect(counts.rightOwner).toBeGreaterThanOrEqual(0.9 * counts.owners);
  expect(counts.wronglyIdentified).toBe(0);
});
