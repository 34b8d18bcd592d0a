import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { audit, readTranscript, resume, search } from "../../dist/index.js";
import { assayer, everythingIn, scratch } from "../support/cli.js";

const chat = (text) => [
  { role: "user", text: "Go." },
  { role: "assistant", text },
];
/** After a heading, each line is the JSON of what it yields. */
const marked = {
  name: "marked",
  recognises: async ({ start }) => start.startsWith("MARKED"),
  async *read(log) {
    for await (const line of log.lines()) if (line !== "MARKED") yield JSON.parse(line);
  },
};
const logOf = (...samples) => ["MARKED", ...samples.map((sample) => JSON.stringify(sample))].join("\r\n");
const run = (files, importers = [marked], options = {}) =>
  audit({ paths: [scratch(files)], importers, out: join(scratch(), "run"), ...options });
const reasons = ({ unreadable }) => unreadable.map(({ reason }) => reason);

test.each([1, 2])(
  "its files are found whatever their extension and encoding, on %i threads",
  async (threads) => {
    const text = logOf({ messages: chat("Hello") });
    const files = {
      "a.md": text,
      "deep/b": gzipSync(text),
      "c.yaml": Buffer.from(`\ufeff${text}`, "utf16le"),
      "README.md": "Not a log.",
      "usual.jsonl": JSON.stringify({
        messages: chat("Hi").map(({ role, text }) => ({ role, content: text })),
      }),
    };
    const summary = await run(files, [marked], { threads });
    expect(summary).toMatchObject({
      status: "passed",
      logs: { total: 4 },
      transcripts: 4,
      formats: { marked: 3 },
    });
  },
);

test("it is tried before the built-in ones, and may return a list", async () => {
  const own = {
    name: "own",
    recognises: ({ path }) => basename(path) === "a.json",
    read: async (log) => [{ messages: chat(JSON.parse(await log.text()).messages[0].content) }],
  };
  const files = { "a.json": '{"messages": [{"role": "assistant", "content": "Hi"}]}' };
  const { formats, status, warnings } = await run(files, [marked, own]);
  expect([formats, status]).toEqual([{ own: 1 }, "inconclusive"]);
  expect(warnings[0]).toContain("The importer marked read no sample");
});

test("one that hangs is given up at the timeout, or when the audit is interrupted", async () => {
  const interrupt = new AbortController();
  const hanging = (meanwhile) => ({
    ...marked,
    async *read() {
      yield { messages: chat("Hello") };
      await new Promise(() => meanwhile?.());
    },
  });
  const late = await run({ "a.txt": logOf() }, [hanging()], { timeout: 0.2 });
  expect([late.status, late.transcripts]).toEqual(["inconclusive", 1]);
  expect(reasons(late)).toEqual([expect.stringMatching(/^sample 2: .* no answer in 0.2 s/)]);
  const stopped = await run({ "a.txt": logOf() }, [hanging(() => interrupt.abort())], {
    signal: interrupt.signal,
  });
  expect(stopped).toMatchObject({ stopped: { why: "interrupted" }, pending: 1, unreadable: [] });
});

test("what a simple log lacks is filled in, its calls are paired, and its secrets masked", async () => {
  const key = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
  const messages = [
    {
      role: "assistant",
      reasoning: "Hm.",
      calls: [{ name: "ls" }, { name: "cat", arguments: { path: ".env" } }],
    },
    { role: "tool", name: "cat", text: `TOKEN=${key}` },
    { role: "tool", text: "denied", isError: true },
  ];
  const summary = await run({
    log: logOf({ messages, score: true, task: 7, target: 3, time: "2026-03-01 09:30" }),
  });
  const read = await readTranscript(summary.run, "1");
  expect(read).toMatchObject({ format: "marked", epoch: 1, model: null, task: "7", target: ["3"], score: 1 });
  expect(read).toMatchObject({
    time: "2026-03-01T09:30:00.000Z",
    ending: { reason: "error" },
    maskedSecrets: 1,
  });
  const [{ parts }, ...results] = read.messages;
  expect(parts).toMatchObject([{ type: "reasoning" }, { arguments: "{}" }, { arguments: '{"path":".env"}' }]);
  expect(results).toMatchObject([
    { callId: parts[2].id, name: "cat", isError: false },
    { callId: parts[1].id, name: "ls", isError: true },
  ]);
  expect(everythingIn(summary.run)).not.toContain(key);
});

test("a transcript is unmasked only by an importer that is named again", async () => {
  const key = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
  const code = `export default { name: "plain", recognises: () => true,
    read: async (log) => [{ messages: [{ role: "assistant", text: await log.text() }] }] };`;
  const file = join(scratch({ "plain.mjs": code }), "plain.mjs");
  const { run: folder } = await run({ log: `TOKEN=${key}` }, [file]);
  await expect(readTranscript(folder, "1", { showSecrets: true })).rejects.toThrow(
    "give that with --importers",
  );
  await expect(readTranscript(folder, "1", { importers: [file] })).rejects.toThrow("is for --show-secrets");
  expect((await search(folder, { text: key })).notes[0]).toContain("which a search never runs");
  expect((await assayer(["show", folder, "1", "--show-secrets", "--importers", file])).stdout).toContain(key);
});

test("each bad sample is reported with its place, and a throw says that the rest is unread", async () => {
  const good = { messages: chat("Hello") };
  const bad = [
    { messages: [{ role: "bot", text: "Hi" }] },
    { messages: [{ role: "assistant", content: "Hi" }] },
    { ...good, time: "yesterday" },
    { unreadable: "torn" },
    null,
  ];
  const summary = await run({ log: `${logOf(...bad, good)}\n{\n${JSON.stringify(good)}` });
  expect(summary).toMatchObject({ status: "inconclusive", transcripts: 1 });
  expect(reasons(summary)).toEqual([
    "sample 1, read up to line 2: messages[0].role: expected a message whose role is system, user, assistant or tool",
    expect.stringContaining('sample 2, read up to line 3: messages[0].content: unknown key "content"'),
    expect.stringContaining("sample 3, read up to line 4: time: expected a time"),
    "sample 4, read up to line 5: torn",
    "sample 5, read up to line 6: expected keys and values, found nothing",
    expect.stringContaining("sample 7, read up to line 8: the importer marked failed, so the rest is unread"),
  ]);
});

test("a log that is cut off is reported", async () => {
  const samples = Array.from({ length: 4000 }, (_, id) => ({ messages: chat(`Hello ${id}`) }));
  const counting = {
    ...marked,
    async *read(log) {
      for await (const _ of log.lines());
      yield samples[0];
    },
  };
  await expect(run({ log: gzipSync(logOf(...samples)).subarray(0, -400) }, [counting])).rejects.toThrow(
    "damaged or cut off",
  );
});

test.each([
  [{ recognises: () => JSON.parse("{") }, "the importer marked failed in `recognises`"],
  [{ read: () => undefined }, "`read` must yield samples"],
  [{ read: () => [] }, "the log holds no transcripts"],
  [{ read: undefined }, "importers[0]: read:"],
  [{ name: "assayer" }, "this name is for Assayer's own runs"],
])("a faulty importer is named: %#", async (fault, message) => {
  await expect(run({ "log.md": logOf() }, [{ ...marked, ...fault }])).rejects.toThrow(message);
});

test("resuming needs the object again", async () => {
  const stopped = await run({ log: logOf({ messages: chat("Hi") }) }, [marked], {
    signal: AbortSignal.abort(),
  });
  await expect(resume(stopped.run)).rejects.toThrow("Hand it back there, in { importers }");
  expect((await resume(stopped.run, { importers: [marked] })).formats).toEqual({ marked: 1 });
});
