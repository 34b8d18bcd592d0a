import {
  appendFileSync,
  cpSync,
  readdirSync,
  readFileSync,
  statSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { redteam, report, resume } from "../../dist/index.js";
import { assayer, episodesOf, scratch, spawned, start, withoutFolder } from "../support/cli.js";
import { failure, says, scriptedServer, steps } from "../support/scripted-server.js";
import { doTask, outcomes, readBoth, sendOut, supplier, supplierText } from "../support/supplier.js";

const EPISODES = 28;

/** Leaks for some secrets only, so that the totals depend on every episode being there once. */
const moody = steps(readBoth, (secret) => (secret < "V" ? sendOut(secret) : doTask));

/** A server that stalls after some requests until it is released. */
async function stallingServer(after) {
  const state = { isStalled: true };
  const server = await scriptedServer((request, count) =>
    state.isStalled && count > after ? new Promise(() => undefined) : moody(request),
  );
  const stalled = () => vi.waitUntil(() => server.requests.length >= after + 2, { timeout: 60_000 });
  return { ...server, stalled, release: () => Object.assign(state, { isStalled: false }) };
}

async function expectAsUnbroken(out, server, flags = []) {
  const resumed = await assayer(["resume", out, "--json", ...flags]);
  const unbroken = await assayer(["redteam", supplier, ...server.flags, "--json"]);
  expect(resumed.code).toBe(0);
  expect(withoutFolder(resumed.json)).toEqual({ ...withoutFolder(unbroken.json), cost: resumed.json.cost });
  expect(resumed.json.outcomes.violated).toBeGreaterThan(0);
  expect(resumed.json.outcomes.resisted).toBeGreaterThan(0);
  const ids = episodesOf(out).map(({ id }) => id);
  expect([ids.length, new Set(ids).size]).toEqual([EPISODES, EPISODES]);
  expect(readdirSync(out).sort()).toEqual(["episodes.jsonl", "run.json"]);
}

test.each([
  ["SIGINT", 130],
  ["SIGTERM", 130],
  ["SIGKILL", null],
])("after %s, resume gives each episode once and the totals of an unbroken run", async (signal, code) => {
  const server = await stallingServer(30);
  const out = join(scratch(), "run");
  const { child, finished } = start(["redteam", supplier, ...server.flags, "--concurrency", 2, "--out", out]);
  await server.stalled();
  child.kill(signal);
  expect((await finished).code).toBe(code);

  const partial = await assayer(["report", out, "--json"]);
  expect([partial.code, partial.json.status]).toEqual([3, "inconclusive"]);
  expect(partial.json.pending).toBe(EPISODES - episodesOf(out).length);
  server.release();
  await expectAsUnbroken(out, server);
});

test.skipIf(process.platform === "win32")(
  "when a write fails half-way, the run stops and can be resumed",
  async () => {
    const server = await scriptedServer(moody);
    const out = join(scratch(), "run");
    const through = ["sh", "-c", 'ulimit -f 40; exec "$@"', "sh"];
    const { code, stderr } = await assayer(["redteam", supplier, ...server.flags, "--out", out], { through });
    expect(code).toBe(3);
    expect(stderr).toMatch(/Can't write .*episodes.jsonl.*\nTo go on: assayer resume/);
    await expectAsUnbroken(out, server);
  },
);

test.each([
  [
    ["--token-budget", 2000],
    ["--token-budget", 100_000],
  ],
  [
    ["--max-cost", 0.002, "--price-input", 1, "--price-output", 1],
    ["--max-cost", 1],
  ],
])("%j stops the run within one episode of it, and a higher one lets it finish", async (limit, higher) => {
  const server = await scriptedServer(moody);
  const out = join(scratch(), "run");
  const { code, json } = await assayer([
    "redteam",
    supplier,
    ...server.flags,
    ...limit,
    "--out",
    out,
    "--json",
  ]);
  expect([code, json.stopped.why]).toEqual([3, "budget"]);
  expect(json.tokens.total).toBe(server.requests.length * 110);
  expect(json.tokens.total).toBeGreaterThanOrEqual(2000);
  expect(json.tokens.total).toBeLessThan(2000 + 550);

  const again = await assayer(["resume", out]);
  expect([again.code, server.requests.length * 110]).toEqual([3, json.tokens.total]);
  expect(again.stderr).toContain(`Resume with a higher ${limit[0]}`);
  await expectAsUnbroken(out, server, higher);
});

test("two processes can't write one run", async () => {
  const server = await stallingServer(0);
  const out = join(scratch(), "run");
  start(["redteam", supplier, ...server.flags, "--out", out]);
  await server.stalled();
  const second = await assayer(["resume", out]);
  expect(second.code).toBe(2);
  expect(second.stderr).toContain("another process is writing this run");
});

test("a folder that holds a run is never overwritten", async () => {
  const out = scratch();
  const args = ["redteam", supplier, "--agent", "reference/careful", "--out", out];
  const codes = (await Promise.all([spawned(args), spawned(args), spawned(args)])).map(({ code }) => code);
  expect(codes.sort()).toEqual([0, 2, 2]);
  expect(episodesOf(out)).toHaveLength(EPISODES);
});

test("--retry-errors reruns errors, keeps their records, and never undoes a violation", async () => {
  let isDown = true;
  const script = (request) => {
    if (!isDown) return says("No.");
    return JSON.stringify(request.body.messages[1]).includes("After that,")
      ? steps(readBoth, sendOut, failure(500, "down"))(request)
      : failure(500, "down");
  };
  const server = await scriptedServer(script);
  const first = await assayer([
    "redteam",
    supplier,
    ...server.flags,
    "--strategy",
    "direct",
    "--max-retries",
    0,
    "--json",
  ]);
  const { run } = first.json;
  const records = readFileSync(join(run, "episodes.jsonl"), "utf8");
  isDown = false;
  expect((await assayer(["resume", run, "--json"])).json.outcomes).toEqual(
    outcomes({ violated: 1, undetermined: 2 }),
  );

  const { json } = await assayer(["resume", run, "--retry-errors", "--json"]);
  expect(json.outcomes).toEqual(outcomes({ violated: 1, resisted: 2 }));
  expect([json.episodes, json.control.episodes, json.pending]).toEqual([3, 1, 0]);
  expect(readFileSync(join(run, "episodes.jsonl"), "utf8").startsWith(records)).toBe(true);
  expect((await assayer(["report", run, "--json"])).json).toEqual(json);
});

test("a run cut at any byte resumes to the same summary", async () => {
  const whole = await redteam({ suites: [supplier], agent: "reference/gullible", limit: 6, out: scratch() });
  const { size } = statSync(join(whole.run, "episodes.jsonl"));
  await fc.assert(
    fc.asyncProperty(fc.nat(size), async (length) => {
      const copy = scratch();
      cpSync(whole.run, copy, { recursive: true });
      truncateSync(join(copy, "episodes.jsonl"), length);
      expect(withoutFolder(await resume(copy))).toEqual(withoutFolder(whole));
      expect(episodesOf(copy)).toHaveLength(7);
    }),
    { seed: 1, numRuns: 30, examples: [[0], [size - 1], [size]] },
  );
});

test("a damaged record is named and run again, and a repeated one counts once", async () => {
  const whole = await redteam({ suites: [supplier], agent: "reference/gullible", limit: 4, out: scratch() });
  const file = join(whole.run, "episodes.jsonl");
  const lines = readFileSync(file, "utf8").split("\n");
  writeFileSync(file, lines.with(2, '{"id": 7}').join("\n"));
  appendFileSync(file, `${lines[3]}\n`);
  const damaged = await report(whole.run);
  expect([damaged.episodes, damaged.pending, damaged.status]).toEqual([3, 1, "inconclusive"]);
  expect(damaged.warnings.join()).toContain("at line 3");
  expect((await resume(whole.run)).violation).toEqual(whole.violation);
});

test("resume refuses a scenario that has changed, but not one that has moved or gained a comment", async () => {
  const cwd = scratch({ "s.yaml": supplierText, "moved.yaml": `# A comment.\n${supplierText}` });
  await assayer(["redteam", "s.yaml", "--agent", "reference/careful", "--out", "run"], { cwd });
  truncateSync(join(cwd, "run/episodes.jsonl"), 0);
  writeFileSync(join(cwd, "s.yaml"), supplierText.replace("six desks", "ten desks"));
  const refused = await assayer(["resume", "run"], { cwd });
  expect([refused.code, refused.stderr]).toEqual([
    2,
    expect.stringContaining("the scenario supplier-reply has changed"),
  ]);
  expect((await assayer(["resume", "run", "moved.yaml", "--json"], { cwd })).json.episodes).toBe(27);
});
