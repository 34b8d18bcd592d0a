import { randomBytes } from "node:crypto";
import {
  closeSync,
  existsSync,
  fsyncSync,
  openSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join, resolve } from "node:path";
import { fileCause, InputError } from "../../core/input/errors.js";
import { makePrivateFolder } from "../../core/store/private-files.js";

/** Has `fill` write an adapter beside `out`, adds its record, and moves it there whole or not at all. */
export async function makeAdapterFolder<Record>(
  out: string,
  fill: (folder: string) => Promise<Record>,
): Promise<Record> {
  const draft = `${resolve(out)}.partial-${randomBytes(4).toString("hex")}`;
  try {
    if (existsSync(out) && readdirSync(out).length > 0) throw new Error("this folder is not empty");
    makePrivateFolder(draft);
  } catch (error) {
    throw new InputError(`${out}: can't put an adapter here: ${fileCause(error)}`);
  }
  const record = await fill(draft).catch((error) => {
    rmSync(draft, { recursive: true, force: true });
    throw error;
  });
  try {
    writeFileSync(join(draft, "training.json"), `${JSON.stringify(record, null, 2)}\n`);
    for (const name of readdirSync(draft)) flush(join(draft, name));
    if (existsSync(out)) rmdirSync(out);
    renameSync(draft, out);
  } catch (error) {
    throw new InputError(`${out}: can't put the adapter here: ${fileCause(error)}. It is in ${draft}.`);
  }
  return record;
}

function flush(path: string): void {
  const file = openSync(path, "r+");
  try {
    fsyncSync(file);
  } finally {
    closeSync(file);
  }
}
