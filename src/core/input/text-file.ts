import { readFileSync, statSync } from "node:fs";
import { detectEncoding } from "./byte-order-mark.js";
import { InputError, onFile } from "./errors.js";

const MAX_MEGABYTES = 16;

/** Reads a file that a person wrote: UTF-8, or UTF-16 with a byte-order mark. Line ends become LF. */
export function readTextFile(path: string, megabytes = MAX_MEGABYTES): string {
  if (onFile(path, () => statSync(path).size) > megabytes * 2 ** 20)
    throw new InputError(`${path}: the file is larger than the limit of ${megabytes} MB`);
  const bytes = onFile(path, () => readFileSync(path));
  const encoding = detectEncoding(bytes);
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes).replace(/\r\n?/g, "\n");
  } catch {
    const line = new TextDecoder(encoding).decode(bytes).split("\uFFFD", 1).join().split("\n").length;
    throw new InputError(`${path}:${line}: this is not ${encoding.toUpperCase()} text. Save it as UTF-8.`);
  }
}
