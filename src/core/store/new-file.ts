import { closeSync, mkdirSync, openSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { writing } from "../input/errors.js";
import { PRIVATE_FILE, PRIVATE_FOLDER } from "./private-files.js";

/** Writes a file and its folder. It replaces nothing, and leaves no part of a file to be read or to block a second try. */
export function writeNewFile(path: string, content: string | Uint8Array, { isPrivate = false } = {}): void {
  writing(path, () => {
    mkdirSync(dirname(path), { recursive: true, mode: isPrivate ? PRIVATE_FOLDER : 0o777 });
    const file = openSync(path, "wx", isPrivate ? PRIVATE_FILE : 0o666);
    try {
      writeFileSync(file, content);
    } catch (error) {
      rmSync(path);
      throw error;
    } finally {
      closeSync(file);
    }
  });
}
