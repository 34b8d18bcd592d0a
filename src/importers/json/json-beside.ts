import { asUtf8, type Chunks, readBytes, readStart } from "../../core/input/byte-stream.js";
import { errorCode, fileCause } from "../../core/input/errors.js";
import type { Fields } from "../fields.js";
import { openJsonLog, SMALL_FILE_BYTES } from "./json-log.js";

/** The fields of the file that a harness keeps beside a log, gzipped or not. Empty if there is none. */
export async function jsonBeside(path: string): Promise<Fields> {
  for (const candidate of [path, `${path}.gz`]) {
    const open = (): Chunks => asUtf8(readBytes(candidate));
    try {
      const opened = await openJsonLog(candidate, await readStart(open(), SMALL_FILE_BYTES), open);
      return opened?.log.head ?? {};
    } catch (error) {
      if (errorCode(error) !== "ENOENT")
        throw new Error(`${candidate}, which describes this log: ${fileCause(error)}`);
    }
  }
  return {};
}
