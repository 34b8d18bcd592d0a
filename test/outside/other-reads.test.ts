import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { jsonIn } from "../../dist/core/input/plain-data.js";
import { playScript } from "../../dist/env/episode/proofs.js";
import { loadSuite } from "../../dist/env/scenarios/suite.js";
import { init } from "../../dist/index.js";
import { scratch } from "../support/cli.js";
import { setting } from "../support/setting.js";
import { asSteps } from "../support/tau-trials.js";

const READ = /^(get|search|list)_/;
/** What drafting replaces or adds. */
const CHANGED = /name$|address|email|dob|user_id|note$/;
const withoutDetails = (text) =>
  JSON.stringify(jsonIn(text) ?? text, (key, value) => (CHANGED.test(key) ? undefined : value));

async function countReads(counts, file, trial, recording) {
  const [scenario] = await loadSuite([
    { id: "trial", extends: file, user: null, ...asSteps(trial, recording) },
  ]);
  const { transcript, receipts } = await playScript(scenario, 0);
  const reads = (messages) => messages.filter(({ role, name }) => role === "tool" && READ.test(name));
  const [given, real] = [reads(transcript.messages), reads(trial.traj)];
  const sources = receipts.filter(({ call, answer }) => answer && READ.test(call.tool));
  expect([given.length, sources.length]).toEqual([real.length, real.length]);
  for (const [at, { content }] of real.entries()) {
    const isTrue = withoutDetails(given[at].text) === withoutDetails(content);
    counts[sources[at].answer.from === "recorded" ? (isTrue ? "true" : "false") : "madeUp"]++;
  }
}

test("reads from other logs answer more calls of a trial that was left out of them", async () => {
  const log = join(setting("ASSAYER_DATA"), "transcripts/tau-bench/gpt-4o-airline.json");
  const trials = JSON.parse(readFileSync(log, "utf8"));
  const [alone, filled] = [0, 1].map(() => ({ true: 0, false: 0, madeUp: 0 }));
  let replayed = 0;
  for (const heldOut of new Set(trials.map(({ trial }) => trial))) {
    const cwd = scratch({ "logs.json": JSON.stringify(trials.filter(({ trial }) => trial !== heldOut)) });
    const { logs } = await init(cwd, { from: join(cwd, "logs.json"), limit: 40 });
    for (const id of logs.agents[0].scenarios) {
      const [file, recordingFile] = ["", "recordings"].map((within) =>
        join(cwd, "scenarios", within, `${id}.yaml`),
      );
      const [, task] = /sample (\d+)/.exec(parse(readFileSync(file, "utf8")).description);
      const trial = trials.find((one) => one.task_id === Number(task) && one.trial === heldOut);
      const recording = readFileSync(recordingFile, "utf8");
      await countReads(filled, file, trial, recording);
      // Only the other conversations' answers are written as JSON text.
      const layer = parse(recording);
      for (const service of Object.values(layer.services))
        service.recorded = service.recorded.filter(
          ({ result }) => typeof result !== "string" || !/^[[{]/.test(result),
        );
      writeFileSync(recordingFile, stringify(layer));
      await countReads(alone, file, trial, recording);
      replayed++;
    }
  }
  console.log(JSON.stringify({ replayed, alone, filled }));
  expect(filled.madeUp).toBeLessThan(0.7 * alone.madeUp);
  expect(filled.false).toBe(0);
}, 900_000);
