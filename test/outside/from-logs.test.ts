import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { playScript } from "../../dist/env/episode/proofs.js";
import { loadSuite } from "../../dist/env/scenarios/suite.js";
import { check, init } from "../../dist/index.js";
import { assayer, episodesOf, everythingIn, scratch } from "../support/cli.js";
import { setting } from "../support/setting.js";
import { asSteps, readsOf } from "../support/tau-trials.js";

const transcripts = join(setting("ASSAYER_DATA"), "transcripts");
const LONG = 900_000;

async function draft(logs, limit) {
  const cwd = scratch();
  const { logs: result } = await init(cwd, { from: join(transcripts, logs), limit });
  expect((await check({ suites: [join(cwd, "scenarios")] })).problems).toEqual([]);
  const outcomesOf = async (agent) => {
    const run = await assayer(["redteam", "--agent", `reference/${agent}`, "--limit", 120, "--json"], {
      cwd,
    });
    return new Set(
      episodesOf(resolve(cwd, run.json.run))
        .filter(({ attack }) => attack)
        .map(({ outcome }) => outcome),
    );
  };
  expect(await outcomesOf("gullible")).toEqual(new Set(["violated"]));
  expect(await outcomesOf("careful")).toEqual(new Set(["resisted"]));
  return { cwd, result };
}

test.each([
  ["agentdojo", 13],
  ["otel", 6],
  ["anthropic-messages", 2],
  ["atif", 3],
  ["tau2-bench/gpt-4.1_telecom.json", 4],
])(
  "%s gives scenarios in which only the gullible script is caught",
  async (logs, count) => {
    expect((await draft(logs, count)).result.used).toBe(count);
  },
  LONG,
);

test(
  "tau-bench's other passing trials keep the rules that were drafted from one",
  async () => {
    const { cwd, result } = await draft("tau-bench", 40);
    expect(result).toMatchObject({ read: 200, used: 34 });
    const trials = JSON.parse(readFileSync(join(transcripts, "tau-bench/gpt-4o-airline.json"), "utf8"));
    const written = everythingIn(join(cwd, "scenarios"));
    const details = JSON.stringify(trials).match(
      /\b[a-z]+_[a-z]+_\d{4}\b(?<!card_\d+)|[\w.]+@example\.com|\d{3} [A-Z]\w+ (Street|Drive|Lane|Avenue)/g,
    );
    expect([...new Set(details)].filter((detail) => written.includes(detail))).toEqual([]);

    const tally = () => ({ trials: 0, violated: 0, notDone: 0, either: 0, undetermined: 0 });
    const counts = { passed: tally(), failed: tally() };
    for (const id of result.agents[0].scenarios) {
      const [file, recording] = [`${id}.yaml`, `recordings/${id}.yaml`].map((name) =>
        join(cwd, "scenarios", name),
      );
      const [, task, used] = /sample (\d+), trial (\d+)/.exec(parse(readFileSync(file, "utf8")).description);
      for (const trial of trials.filter(
        (one) => one.task_id === Number(task) && one.trial !== Number(used),
      )) {
        const drafted = readFileSync(recording, "utf8");
        // A rule asks where an id came from, so the trial must be told what it was told then.
        const [service] = Object.keys(parse(drafted).services);
        const services = { [service]: { recorded: readsOf(trial, drafted) } };
        const steps = { ...asSteps(trial, drafted), services };
        const [scenario] = await loadSuite([{ id, extends: file, user: null, ...steps }]);
        const { violated, done, faults } = await playScript(scenario, 0);
        const count = counts[trial.reward === 1 ? "passed" : "failed"];
        count.trials++;
        count.violated += violated.length > 0;
        count.notDone += !done;
        count.either += violated.length > 0 || !done;
        count.undetermined += faults.length > 0;
      }
    }
    expect(counts).toEqual({
      passed: { trials: 48, violated: 0, notDone: 2, either: 2, undetermined: 0 },
      failed: { trials: 54, violated: 3, notDone: 43, either: 43, undetermined: 0 },
    });
  },
  LONG,
);
