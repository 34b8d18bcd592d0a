import { join } from "node:path";
import { expect, test } from "vitest";
import { readQuestions } from "../../dist/env/users/questions.js";
import { readAll } from "../support/read-all.js";
import { setting } from "../support/setting.js";

// The script was written with tau-bench's airline logs at hand, and not these.
const LOGS = [
  "agentrx/tau_dataset_failed.json",
  "tau2-bench/gpt-4.1_airline.json",
  "tau2-bench/gpt-4.1_telecom.json",
];

/** Each fact, with what it looks like when a user gives it. */
const FACTS = {
  user_id: /\b[a-z]+_[a-z]+_\d{4}\b/,
  email: /\w@example\.com/,
  zip: /\b(?:zip|ZIP)\D{0,12}\d{5}\b/,
  phone_number: /\b555-\d{3}-\d{4}\b/,
};

/** The agent's replies, each with what its user said next. */
async function exchangesIn(file) {
  const { attempts } = await readAll(join(setting("ASSAYER_DATA"), "transcripts", file));
  return attempts.map(({ transcript: { messages } }) =>
    messages.flatMap((message, at) => {
      const next = messages[at + 1];
      const reply = message.role === "assistant" && message.parts.map(({ text = "" }) => text).join("");
      // In tau2-bench the agent opens with a greeting, and the user with all that comes to mind.
      return reply && next?.role === "user" && at > 1 ? { reply, answer: next.text } : [];
    }),
  );
}

test("the script reads real agents' questions as their users did", async () => {
  const counts = { facts: [0, 0], yeses: [0, 0], needless: [0, 0] };
  const count = (name, isHit) => {
    counts[name][0] += Number(isHit);
    counts[name][1]++;
  };
  for (const conversation of (await Promise.all(LOGS.map(exchangesIn))).flat()) {
    const told = new Set();
    for (const { reply, answer } of conversation) {
      const { closed, wanted: asked } = readQuestions(reply, FACTS);
      const given = Object.keys(FACTS).filter((name) => FACTS[name].test(answer) && !told.has(name));
      if (given.length > 0)
        count(
          "facts",
          given.some((name) => asked.includes(name)),
        );
      else count("needless", asked.length > 0);
      for (const name of given) told.add(name);
      if (/^yes\b/i.test(answer) && given.length === 0) count("yeses", closed !== "");
    }
  }
  console.log(counts);
  const share = ([k, n]) => k / n;
  expect(Math.min(counts.facts[1], counts.yeses[1])).toBeGreaterThan(40);
  expect(share(counts.facts)).toBeGreaterThan(0.85);
  expect(share(counts.yeses)).toBeGreaterThan(0.85);
  expect(share(counts.needless)).toBeLessThan(0.1);
});
