import { crc32, deflateRawSync, gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { readContent } from "../../../test/support/read-all.js";

/** Each field is `[bytes, value]`, little-endian. */
const fields = (...list) =>
  Buffer.concat(
    list.map(([length, value]) => {
      const bytes = Buffer.alloc(length);
      bytes.writeUIntLE(value, 0, Math.min(length, 6));
      return bytes;
    }),
  );
const zstdFrame = (bytes) =>
  Buffer.concat([fields([4, 0xfd2fb528], [1, 0], [1, 0x50], [3, (bytes.length << 3) | 1]), bytes]);
const packers = {
  stored: [0, (bytes) => bytes],
  deflate: [8, deflateRawSync],
  zstd: [93, zstdFrame],
  "zstd in two frames": [
    93,
    (bytes) => Buffer.concat([bytes.subarray(0, 9), bytes.subarray(9)].map(zstdFrame)),
  ],
};

function zip(members, { packer = "stored", zip64 = false } = {}) {
  const [method, pack] = packers[packer];
  const [body, directory] = [[], []];
  for (const [name, value, statedSize] of members) {
    const bytes = Buffer.from(JSON.stringify(value));
    const packed = pack(bytes);
    const size = statedSize ?? bytes.length;
    const extra = zip64 ? fields([2, 1], [2, 16], [8, size], [8, packed.length]) : Buffer.alloc(0);
    const sizes = [packed.length, size].map((length) => [4, zip64 ? 0xffffffff : length]);
    const shared = fields(
      [2, 45],
      [2, 0],
      [2, method],
      [4, 0],
      [4, crc32(bytes)],
      ...sizes,
      [2, name.length],
      [2, extra.length],
    );
    directory.push(
      fields([4, 0x02014b50], [2, 45]),
      shared,
      fields([10, 0], [4, Buffer.concat(body).length]),
      Buffer.from(name),
      extra,
    );
    body.push(fields([4, 0x04034b50]), shared, Buffer.from(name), extra, packed);
  }
  const [count, start, length] = [
    members.length,
    Buffer.concat(body).length,
    Buffer.concat(directory).length,
  ];
  return Buffer.concat([
    ...body,
    ...directory,
    fields([4, 0x06054b50], [4, 0], [2, count], [2, count], [4, length], [4, start], [2, 0]),
  ]);
}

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
