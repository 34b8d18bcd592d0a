// The engine alone, with a kind of run that has nothing but a life cycle.
import { appendFileSync, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { z } from "zod";
import { scratch } from "../../test/support/cli.js";
import { InputError } from "../core/input/errors.js";
import { NO_USAGE } from "../core/transcript/usage.js";
import { resumeRun, startRun } from "./life-cycle.js";
import { standingRecords } from "./records.js";
import { nonePending } from "./run-kind.js";

const logIn = (file) => ({
  file,
  unit: "sums",
  parse: (line) => (line?.id ? line : undefined),
  id: ({ id }) => id,
  usage: ({ usage }) => usage,
  isRetriable: ({ isError }) => isError,
  counts: { errors: ({ isError }) => isError },
});
const LOGS = [logIn("first.jsonl"), logIn("second.jsonl")];

/** Three jobs in each of two logs, at `tokens` each. `fails` says whether a job is an error, or throws. */
function toyKind({ fails = () => false, tokens = 10 } = {}) {
  const seen = { jobs: [], closed: 0 };
  const usage = { ...NO_USAGE, input: tokens };
  const kind = {
    name: "toy",
    manifest: z.object({ settings: z.looseObject({}) }),
    prepare: (settings) => ({ manifest: { settings } }),
    prepareAgain: ({ manifest }, changes) => ({
      manifest: { settings: { ...manifest.settings, ...changes } },
    }),
    async execute(run) {
      run.keep({ close: () => seen.closed++ });
      const pay = run.metered(async () => ({ message: { usage } }));
      for (const [index, log] of LOGS.entries()) {
        const work = async (id) => {
          seen.jobs.push(id);
          const isError = fails(id);
          await pay();
          return { id, usage, isError };
        };
        await run.map(log, {
          jobs: [1, 2, 3].map((job) => `${"ab"[index]}${job}`),
          id: String,
          total: 3,
          work,
        });
      }
    },
    logs: () => LOGS,
    summarise({ folder }) {
      const records = LOGS.flatMap((log) => [...standingRecords(folder, log)]);
      const errors = records.filter(({ isError }) => isError).map(({ id }) => id);
      // It says `passed` too early, to show that the engine doesn't.
      return { kind: "toy", run: folder, status: "passed", pending: 6 - records.length, errors };
    },
    isFinished: nonePending,
  };
  return { kind, seen };
}

test("a stopped run doesn't pass, and resumes with only what is missing, within a budget for the whole", async () => {
  const out = scratch();
  const { kind, seen } = toyKind();
  const stopped = { status: "inconclusive", stopped: { why: "budget" } };
  expect(await startRun(kind, { out, tokenBudget: 20 })).toMatchObject({ ...stopped, pending: 4 });
  expect(await resumeRun(kind, out, {})).toMatchObject({ ...stopped, pending: 4 });
  appendFileSync(join(out, "first.jsonl"), '{"id":"a3","usa');
  const progress = [];
  const finished = await resumeRun(kind, out, { tokenBudget: 60, onProgress: (now) => progress.push(now) });
  expect(finished).toEqual({ kind: "toy", run: out, status: "passed", pending: 0, errors: [] });
  expect(progress[0]).toMatchObject({ finished: 2, total: 3, counts: { tokens: 20 } });
  await resumeRun(kind, out, {});
  expect(seen).toEqual({ jobs: ["a1", "a2", "a3", "b1", "b2", "b3"], closed: 3 });
});

test("only errors are retried, when that is asked for, and the budget counts what every log has used", async () => {
  const out = scratch();
  await startRun(toyKind({ fails: (id) => id === "a2" }).kind, { out });
  const { kind, seen } = toyKind();
  expect((await resumeRun(kind, out, {})).errors).toEqual(["a2"]);
  expect(await resumeRun(kind, out, { retryErrors: true, tokenBudget: 50 })).toMatchObject({
    errors: ["a2"],
    stopped: { message: expect.stringContaining("used 60 of") },
  });
  expect((await resumeRun(kind, out, { retryErrors: true })).errors).toEqual([]);
  expect(seen.jobs).toEqual(["a2"]);
});

test("bad input takes back the folders that were made, unless something was paid for", async () => {
  const fails = (id) => {
    if (id === "a3") throw new InputError("Bad.");
  };
  const parent = scratch();
  const out = join(parent, "runs/new");
  const free = toyKind({ fails, tokens: 0 });
  await expect(startRun(free.kind, { out })).rejects.toThrow(/^Bad.$/);
  expect([readdirSync(parent), free.seen.closed]).toEqual([[], 1]);
  await expect(startRun(toyKind({ fails }).kind, { out })).rejects.toThrow("The sums so far are kept");
  expect((await resumeRun(toyKind().kind, out, {})).pending).toBe(0);
});

test("a folder that holds one of the run's names is refused, and left as it is", async () => {
  const out = scratch({ "cell-1/notes.txt": "Mine." });
  const kind = { ...toyKind().kind, files: () => ["cell-1"] };
  await expect(startRun(kind, { out })).rejects.toThrow("already holds");
  expect(existsSync(join(out, "cell-1/notes.txt"))).toBe(true);
});
