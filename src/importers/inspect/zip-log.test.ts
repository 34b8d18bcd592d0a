import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { readContent } from "../../../test/support/read-all.js";
import { packers, zip } from "../../../test/support/zip.js";

const header = ["header.json", { status: "success", eval: { task: "t", model: "m" } }];
const sample = (id, value = "C") => [
  `samples/${id}_epoch_1.json`,
  { id, epoch: 1, scores: { match: { value } } },
];
const scoresIn = ({ attempts }) => attempts.map(({ sample, scores }) => [sample, scores.match]);

test.each(Object.keys(packers))(
  "members that are %s are read, and the last of a name wins",
  async (packer) => {
    for (const zip64 of [false, true]) {
      const read = await readContent(
        zip([sample("a", "I"), sample("../b/c"), sample("a"), header], { packer, zip64 }),
      );
      expect([scoresIn(read), read.unreadable]).toEqual([
        [
          ["a", 1],
          ["../b/c", 1],
        ],
        [],
      ]);
    }
  },
);

test("a zip inside gzip is read", async () => {
  expect(scoresIn(await readContent(gzipSync(zip([header, sample("a")]))))).toEqual([["a", 1]]);
});

test.each([false, true])("a zip with no directory gives its whole members (ZIP64: %s)", async (zip64) => {
  const whole = zip([["_journal/start.json", { eval: header[1].eval }], sample("a"), sample("b")], { zip64 });
  const read = await readContent(whole.subarray(0, whole.indexOf('"id":"b"')));
  expect(scoresIn(read)).toEqual([["a", 1]]);
  expect([read.notes, read.unreadable]).toEqual([
    ["the eval is still running, or was killed"],
    [expect.stringContaining("cut off")],
  ]);
});

test("a damaged member and one that hides its size are named, and the rest are read", async () => {
  const bytes = zip([header, sample("a", "I"), [...sample("b"), 5], sample("c")]);
  bytes.write('"C"', bytes.indexOf('"I"'));
  const read = await readContent(bytes);
  expect(scoresIn(read)).toEqual([["c", 1]]);
  expect(read.unreadable).toEqual([
    "samples/a_epoch_1.json: the zip data is damaged: its checksum is wrong",
    "samples/b_epoch_1.json: the zip data is damaged: it expands past its stated size",
  ]);
});

test("a zip that would expand out of all proportion is refused unopened", async () => {
  const { unreadable } = await readContent(
    zip([header, [...sample("a"), 2 ** 40]], { packer: "deflate", zip64: true }),
  );
  expect(unreadable).toEqual([expect.stringContaining("more than the limit of 2000 times")]);
});

test("another zip is told from a log", async () => {
  expect((await readContent(zip([["a.json", {}]]))).unreadable).toEqual([
    expect.stringContaining('not an Inspect log: it holds "a.json"'),
  ]);
});

test("a chunked sample that lacks a chunk is refused", async () => {
  const shell = ["samples/a_epoch_1/sample.json", { id: "a", message_refs: [[0, 3]] }];
  const chunk = (start) => [`samples/a_epoch_1/messages/${start}.json`, [{ role: "user", content: "Hi" }]];
  expect((await readContent(zip([header, shell, chunk(0), chunk(2)]))).unreadable).toEqual([
    "samples/a_epoch_1: messages/1.json is missing",
  ]);
});
