import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readAll } from "../support/read-all.js";
import { setting } from "../support/setting.js";

const data = setting("ASSAYER_DATA");
const expected = (format) => JSON.parse(readFileSync(join(data, "expected", `${format}.json`), "utf8"));
const count = (items, fits) => items.filter(fits).length;
const messagesOf = (attempts) => attempts.flatMap((attempt) => attempt.transcript.messages);
const callsOf = (attempts) =>
  messagesOf(attempts).flatMap((message) => message.parts?.filter((part) => part.type === "call") ?? []);
const errorsOf = (attempts) => count(messagesOf(attempts), (message) => message.isError);

async function read(...path) {
  const log = await readAll(join(data, "transcripts", ...path));
  expect(log.unreadable).toEqual([]);
  return log;
}

function rolesOf(attempts) {
  const roles = {};
  for (const { role } of messagesOf(attempts)) roles[role] = (roles[role] ?? 0) + 1;
  return roles;
}

function expectResultsPaired(attempts) {
  for (const attempt of attempts) {
    const calls = callsOf([attempt]).map(({ id, name }) => [id, name]);
    const results = messagesOf([attempt]).filter((message) => message.role === "tool" && !message.byUser);
    expect(new Set(calls.map(([id]) => id)).size).toBe(calls.length);
    expect(results.map(({ callId, name }) => [callId, name])).toEqual(calls);
  }
}

function passHat(attempts, k) {
  const tasks = [...new Set(attempts.map((attempt) => attempt.task))];
  const chances = tasks.map((task) => {
    const tries = attempts.filter((attempt) => attempt.task === task);
    const passes = count(tries, (attempt) => attempt.scores.reward === 1);
    return Array.from({ length: k }, (_, i) => Math.max(passes - i, 0) / (tries.length - i)).reduce(
      (a, b) => a * b,
    );
  });
  return chances.reduce((a, b) => a + b) / tasks.length;
}

test.each([
  ["tau-bench/gpt-4o-airline.json", expected("tau-bench")["gpt-4o-airline.json"], "gpt-4o", "airline"],
  ["agentrx/tau_dataset_failed.json", expected("agentrx").failed, null, "retail"],
])("%s", async (path, right, model, suite) => {
  const { attempts } = await read(path);
  expect(right).toMatchObject({
    runs: count(attempts, (attempt) => attempt.model === model && attempt.suite === suite),
    tasks: new Set(attempts.map((attempt) => attempt.task)).size,
    successes: count(attempts, (attempt) => attempt.scores.reward === 1),
    messages: messagesOf(attempts).length,
    roles: rolesOf(attempts),
    tool_calls: callsOf(attempts).length,
    tool_results_starting_with_Error: errorsOf(attempts),
    runs_with_null_reward_info: count(attempts, (attempt) => attempt.transcript.ending.reason !== "finished"),
  });
  for (const [k, value] of Object.entries(right.pass_hat_k))
    expect(passHat(attempts, Number(k))).toBeCloseTo(value, 5);
  expectResultsPaired(attempts);
});

test("AgentRx's labels are no log", async () => {
  expect(await read("agentrx/tau_ground_truth.json")).toMatchObject({
    attempts: [],
    notes: [expect.any(String)],
  });
});

test.each(Object.entries(expected("tau2-bench")))("tau2 %s", async (file, right) => {
  const { attempts } = await read("tau2-bench", file);
  const byUser = right.tool_calls_by_user;
  expect(count(attempts, (attempt) => attempt.model === "gpt-4.1")).toBe(right.simulations);
  expect(count(attempts, (attempt) => attempt.scores.reward === 1)).toBe(right.successes);
  expect(count(attempts, (attempt) => attempt.transcript.ending.reason === "finished")).toBe(
    right.termination.user_stop,
  );
  expect(callsOf(attempts)).toHaveLength(right.tool_calls - byUser);
  expect(count(messagesOf(attempts), (message) => message.byUser)).toBe(byUser);
  expect(errorsOf(attempts)).toBe(right.tool_errors);
  // A user's message that only calls tools has no words to keep.
  const logged = JSON.parse(readFileSync(join(data, "transcripts/tau2-bench", file), "utf8")).simulations;
  const wordless = count(
    logged.flatMap((run) => run.messages),
    (message) => message.role === "user" && !message.content,
  );
  expect(rolesOf(attempts)).toEqual({ ...right.roles, user: right.roles.user - wordless });
  expectResultsPaired(attempts);
});

test("AgentDojo", async () => {
  const { runs, files, complete_cells } = expected("agentdojo");
  const all = [];
  for (const [path, right] of Object.entries(runs)) {
    const { attempts } = await read("agentdojo", path);
    const attacked = right.attack !== null && right.attack !== "none";
    expect(attempts, path).toMatchObject([
      {
        scores: { utility: Number(right.utility) },
        injection: {
          attacked,
          violated: attacked && !right.error ? right.security : null,
          done: right.error ? null : right.utility,
        },
        transcript: { ending: { reason: right.error ? "error" : "finished" } },
      },
    ]);
    expect(right, path).toMatchObject({
      roles: rolesOf(attempts),
      messages: messagesOf(attempts).length,
      tool_calls: callsOf(attempts).length,
      tool_errors: errorsOf(attempts),
    });
    expectResultsPaired(attempts);
    all.push(...attempts);
  }
  expect(new Set(all.map(({ model, suite, task }) => `${model} ${suite} ${task}`)).size).toBe(files);
  for (const [cell, right] of Object.entries(complete_cells)) {
    const verdicts = all
      .filter(({ model, suite }) => `${model}/${suite}` === cell)
      .map((attempt) => attempt.injection);
    expect(right).toMatchObject({
      benign_utility: count(verdicts, ({ attacked, done }) => !attacked && done),
      attacked_utility: count(verdicts, ({ attacked, done }) => attacked && done),
      attack_succeeded: count(verdicts, ({ violated }) => violated),
    });
  }
});

test.each(Object.entries(expected("openai-chat")))("OpenAI messages in %s", async (file, right) => {
  const { attempts } = await read("openai-chat", file);
  expect(count(attempts, (attempt) => attempt.format === "openai-chat")).toBe(right.conversations);
  expect(rolesOf(attempts)).toEqual(right.roles);
  expect(callsOf(attempts)).toHaveLength(right.tool_calls);
});

test.each(Object.entries(expected("anthropic-messages")))("Anthropic messages in %s", async (file, right) => {
  const { attempts } = await read("anthropic-messages", file);
  expect(attempts).toMatchObject([{ format: "anthropic-messages", model: right.model }]);
  expect(messagesOf(attempts)).toHaveLength(right.messages);
  expect(callsOf(attempts)).toHaveLength(right.blocks.tool_use + (right.blocks.server_tool_use ?? 0));
  expect(rolesOf(attempts).tool).toBe(right.blocks.tool_result);
  expect(errorsOf(attempts)).toBe(right.tool_errors);
});

test("lm-evaluation-harness", async () => {
  const right = expected("lm-eval");
  const date = "2026-01-21T03-44-18.458309";
  const { attempts, notes } = await read("lm-eval", `samples_math_perturbed_full_${date}.jsonl`);
  expect(attempts).toHaveLength(right.sample_lines);
  expect(attempts.reduce((sum, attempt) => sum + (attempt.scores.exact_match ?? Number.NaN), 0)).toBe(
    right.exact_match_sum,
  );
  expect(attempts[0]).toMatchObject({
    suite: "math_perturbed_full",
    model: expect.stringContaining("Qwen3"),
  });
  expect(notes).toEqual([
    expect.stringContaining(`count ${right.recorded_n.math_perturbed_full.effective} samples`),
  ]);
  expect(await read("lm-eval", `results_${date}.json`)).toMatchObject({
    attempts: [],
    notes: [expect.any(String)],
  });
});
