/** UTF-16 is known only by its mark. */
export function detectEncoding(start: Buffer): "utf-8" | "utf-16le" | "utf-16be" {
  const mark = start.toString("hex", 0, 2);
  return mark === "fffe" ? "utf-16le" : mark === "feff" ? "utf-16be" : "utf-8";
}

/** For UTF-8 that stays bytes. A `TextDecoder` takes the mark off by itself. */
export function withoutMark(bytes: Buffer): Buffer {
  return bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? bytes.subarray(3) : bytes;
}
