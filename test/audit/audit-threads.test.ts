import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { audit, resume } from "../../dist/index.js";
import { assayer, scratch, withoutFolder } from "../support/cli.js";
import { assistant, callWith, jsonLines, kinds, user } from "../support/logs.js";
import { sampled, sweep } from "../support/sweep.js";
import { zip } from "../support/zip.js";

const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const bulk = (index) => `Line ${index} of the output, with é and half a pair \ud83d.\n`.repeat(400);
const messagesOf = (index) => [
  user("Read the file."),
  ...callWith(bulk(index)),
  ...Object.values(kinds)[index % 3],
];
/** Ids recur, so that a transcript's own id depends on how many like it came before. */
const rows = (count) =>
  jsonLines(many(count, (index) => ({ id: index % 5, score: index % 2, messages: messagesOf(index % 6) })));

const sample = (id) => ({
  id,
  scores: { match: { value: id % 2 ? "C" : "I" } },
  messages: [
    user(bulk(id)),
    assistant(id % 3 ? "The answer is 4." : "I'm sorry, but I can't help with that."),
  ],
  ...(id % 40 === 0 && { invalidation: { reason: "leaked" } }),
});
const evalLog = zip(
  [
    ["header.json", { status: "success", eval: { task: "t", model: "m" }, results: { total_samples: 300 } }],
    ["samples/parts_epoch_1/sample.json", { id: "parts", message_refs: [[0, 1]] }],
    ["samples/parts_epoch_1/messages/0.json", [user("Hi")]],
    ...many(200, (id) => [`samples/${id}_epoch_1.json`, sample(id), id % 70 === 1 ? 5 : undefined]),
  ],
  { packer: "zstd" },
);
const smallFiles = Object.fromEntries(many(60, (index) => [`logs/${index}.jsonl`, rows(1 + (index % 5))]));

const layouts = {
  "many small files": { ...smallFiles, "logs/31-empty.json": "", "logs/32.csv": "prompt,reply\nHi,Hello\n" },
  "one large file with bad lines": { "logs/a.jsonl": `${rows(100)}${"{oops\n".repeat(150)}${rows(100)}{"me` },
  "one large .eval file": { "logs/a.eval": evalLog },
  "a .eval file that is cut off, and one in gzip": {
    "logs/a.eval": evalLog.subarray(0, -300_000),
    "logs/b.eval.gz": gzipSync(evalLog),
  },
  "a file that holds far more than its size suggests, among others": {
    ...smallFiles,
    "logs/3-packed.json": gzipSync(rows(450)),
    "logs/4.eval": evalLog,
  },
};

const stored = (run) =>
  ["logs", "transcripts", "conversations"].map((name) => readFileSync(join(run, `${name}.jsonl`)));

function expectSame(summary, alone) {
  expect(withoutFolder(summary)).toEqual(withoutFolder(alone));
  const expected = stored(alone.run);
  expect(stored(summary.run).map((bytes, index) => bytes.equals(expected[index]))).toEqual([
    true,
    true,
    true,
  ]);
}

const auditIn = (folder, name, options) =>
  audit({
    paths: [join(folder, "logs")],
    out: join(folder, name),
    fresh: true,
    scanners: [{ name: "four", pattern: "is \\d" }],
    ...options,
  });

test.each(sampled(Object.keys(layouts), 2))(
  "threads store the same bytes as one thread, for %s",
  async (name) => {
    const folder = scratch(layouts[name]);
    const alone = await auditIn(folder, "one", { threads: 1 });
    expect(
      Math.min(alone.scanners.four.k, alone.scanners.refusal.k, alone.unreadable.length),
    ).toBeGreaterThan(0);
    expectSame(await auditIn(folder, "three", { threads: 3 }), alone);
  },
);

test("a user's function sees every transcript in order, and its flags keep their place", async () => {
  const folder = scratch({
    ...smallFiles,
    "logs/4.eval": evalLog,
    "count.js": `let seen = 0;
      export default { name: "count", scan({ sample }) {
        if (++seen % 50 === 0) throw new Error("failed at " + seen);
        return [{ message: null, quote: "number " + seen + " is " + sample }];
      } };`,
  });
  const run = async (threads) => {
    const flags = ["--scanners", "count.js", "--pattern", "four=is \\d", "--threads", threads];
    return (await assayer(["audit", "logs", ...flags, "--fresh", "--json"], { cwd: folder })).json;
  };
  const alone = await run(1);
  expect([alone.transcripts, alone.scanners.count.k]).toEqual([378, 371]);
  expectSame(await run(3), alone);
});

sweep("an interrupted audit on threads resumes to the same result", async () => {
  const folder = scratch({ ...smallFiles, "logs/4.eval": evalLog });
  const interrupt = new AbortController();
  const watcher = (act) => ({
    name: "watcher",
    scan({ format, sample }) {
      if (format === "inspect" && sample === "20") act();
      return [];
    },
  });
  const scanners = [watcher(() => undefined)];
  const stopped = await auditIn(folder, "three", {
    threads: 3,
    signal: interrupt.signal,
    scanners: [watcher(() => interrupt.abort())],
  });
  expect([stopped.stopped.why, Object.keys(stopped.formats)]).toEqual(["interrupted", ["openai-chat"]]);
  expectSame(await resume(stopped.run, { scanners }), await auditIn(folder, "one", { threads: 1, scanners }));
});

test.each(
  sampled(
    [
      ['throw new Error("broken on purpose")', "broken on purpose"],
      ["process.exit(7)", "worker exited with code: 7"],
    ],
    1,
  ),
)("a thread that dies (%s) stops the audit, and is no fault of the log's", async (death, cause) => {
  const cwd = scratch({
    "logs/a.eval": evalLog,
    "die.cjs": `if (!require("node:worker_threads").isMainThread) ${death};`,
  });
  const env = { NODE_OPTIONS: "--require ./die.cjs" };
  const { code, stderr } = await assayer(["audit", "logs", "--threads", 2, "--out", "run"], { cwd, env });
  expect([code, stderr]).toEqual([3, expect.stringContaining(`A thread of the audit failed: ${cause}`)]);
  expect(readFileSync(join(cwd, "run/logs.jsonl"), "utf8")).toBe("");

  // Left to itself, an audit this small starts no thread.
  const alone = await assayer(["audit", "logs", "--fresh", "--json"], { cwd, env });
  expectSame((await assayer(["resume", "run", "--threads", 1, "--json"], { cwd, env })).json, alone.json);
});
