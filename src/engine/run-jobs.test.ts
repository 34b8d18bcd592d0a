import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { runJobs } from "./run-jobs.js";

function* endless() {
  for (let job = 0; ; job++) yield job;
}

test("every job is recorded once, with no more running than allowed", async () => {
  const recorded = [];
  const running = { now: 0, most: 0 };
  const run = async (job) => {
    running.most = Math.max(running.most, ++running.now);
    while (running.most < 3) await sleep(1);
    await sleep(job % 4);
    running.now--;
    return job;
  };
  await runJobs({ jobs: Array(20).keys(), concurrency: 3, run, record: (job) => recorded.push(job) });
  expect(recorded.sort((a, b) => a - b)).toEqual([...Array(20).keys()]);
  expect(running.most).toBe(3);
});

test("a job that throws stops the others, and what they bring back afterwards is not recorded", async () => {
  const recorded = [];
  const run = (job, signal) =>
    job === 2
      ? Promise.reject(new Error("fatal"))
      : new Promise((resolve) => signal.addEventListener("abort", resolve));
  await expect(
    runJobs({ jobs: endless(), concurrency: 4, run, record: (job) => recorded.push(job) }),
  ).rejects.toThrow("fatal");
  expect(recorded).toEqual([]);
});

test("jobs that never wait can still be interrupted by a timer", async () => {
  const options = {
    jobs: endless(),
    concurrency: 2,
    run: async (job) => job,
    record: () => undefined,
    signal: AbortSignal.timeout(5),
  };
  await expect(runJobs(options)).rejects.toMatchObject({ why: "interrupted" });
});
