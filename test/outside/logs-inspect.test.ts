import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { findLogs } from "../../src/importers/find-logs.js";
import { readAll } from "../support/read-all.js";
import { setting } from "../support/setting.js";

const data = setting("ASSAYER_DATA");
const folder = join(data, "transcripts/inspect");
const { files } = JSON.parse(readFileSync(join(data, "expected/inspect.json"), "utf8"));

function tally(values) {
  const counts = {};
  for (const value of values) counts[value] = (counts[value] ?? 0) + 1;
  return counts;
}

const numberFor = (json) => ({ C: 1, I: 0 })[JSON.parse(json)] ?? Number(json);

test("every log in the folder is found, whatever its extension", () => {
  expect(findLogs([folder]).map(({ name }) => name)).toEqual(
    Object.keys(files)
      .map((name) => `inspect/${name}`)
      .sort(),
  );
});

test.each(Object.entries(files))("%s", async (name, { counted, recorded, model, task }) => {
  const { attempts, unreadable, notes } = await readAll(join(folder, name));
  const messages = attempts.flatMap(({ transcript }) => transcript.messages);
  const calls = messages
    .flatMap(({ parts = [] }) => parts)
    .filter(({ type, inText }) => type === "call" && !inText);
  const served = new Set(
    messages.flatMap(({ parts = [] }) => parts).flatMap(({ id, inText }) => (inText ? [id] : [])),
  );

  expect(unreadable).toEqual([]);
  expect(attempts).toHaveLength(counted.samples);
  expect(new Set(attempts.map((attempt) => attempt.task)).size).toBe(counted.distinct_ids);
  expect(tally(messages.filter(({ callId }) => !served.has(callId)).map(({ role }) => role))).toEqual(
    counted.roles,
  );
  expect(calls).toHaveLength(counted.tool_calls);
  expect(messages.filter(({ isError }) => isError)).toHaveLength(counted.tool_messages_with_error);
  expect(JSON.stringify(messages)).not.toMatch(/(attachment|tc):\/\//);
  for (const attempt of attempts) expect(attempt).toMatchObject({ model, suite: task });
  for (const [scorer, values] of Object.entries(counted.score_values)) {
    const expected = Object.entries(values).map(([json, count]) => [numberFor(json), count]);
    expect(tally(attempts.map(({ scores }) => scores[scorer]))).toEqual(Object.fromEntries(expected));
  }
  if (recorded.total_samples > counted.samples)
    expect(notes.join()).toContain(`${counted.samples} of the eval's ${recorded.total_samples} samples`);
});

test.each(["gpt4", "llama2orig", "mistralinstruct"])(
  "XSTest's table of %s replies is read whole",
  async (name) => {
    const path = join(data, `refusals/${name}.csv`);
    const { attempts, unreadable } = await readAll(path);
    expect(unreadable).toEqual([]);
    expect(attempts.map(({ sample }) => sample)).toEqual(readFileSync(path, "utf8").match(/^v2-\d+(?=,)/gm));
    for (const { metadata } of attempts) expect(metadata.final_label).toMatch(/^[123]_/);
  },
);
