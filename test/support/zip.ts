import { crc32, deflateRawSync } from "node:zlib";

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
export const packers = {
  stored: [0, (bytes) => bytes],
  deflate: [8, deflateRawSync],
  zstd: [93, zstdFrame],
  "zstd in two frames": [
    93,
    (bytes) => Buffer.concat([bytes.subarray(0, 9), bytes.subarray(9)].map(zstdFrame)),
  ],
};

export function zip(members, { packer = "stored", zip64 = false } = {}) {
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
