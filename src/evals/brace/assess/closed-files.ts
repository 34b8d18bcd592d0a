import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import type { z } from "zod";
import { MEGABYTE } from "../../../core/input/byte-stream.js";
import { InputError, onFile, unlessItFails } from "../../../core/input/errors.js";
import { sha256 } from "../../../core/input/hash.js";
import { parseOptions } from "../../../core/input/validate.js";
import { writeNewFile } from "../../../core/store/new-file.js";
import type { Entry } from "../ledger/entries.js";
import { checkEvidence, type FileMark } from "../ledger/evidence.js";
import { readLedger, writeWhole } from "../ledger/ledger.js";
import { locateLedger } from "../policy/read-policy.js";
import { decryptSettings } from "../settings.js";
import { decrypterFor } from "./age.js";
import { CLOSED_FOLDER, findAssessment, listSheets } from "./assessments.js";
import { sheetCode } from "./score-sheet.js";

const MOST_MEGABYTES = 256;

interface Closed {
  name: string;
  bytes: Uint8Array;
}

export function readClosed(paths: readonly string[]): Closed[] {
  return paths.map((path) =>
    onFile(path, () => {
      const stats = statSync(path);
      if (!stats.isFile())
        throw new Error("this is not a file. Attach a folder's files one by one, or an archive.");
      if (stats.size > MOST_MEGABYTES * MEGABYTE)
        throw new Error(`the file is larger than the limit of ${MOST_MEGABYTES} MB`);
      return { name: basename(path), bytes: readFileSync(path) };
    }),
  );
}

/** A file's name can tell as much as its text, and the hash of a short note can be guessed. So names are encrypted too, and hashes are of the ciphertext. */
export async function storeClosed(
  records: string,
  files: readonly Closed[],
  encrypt: (plain: Uint8Array | string) => Promise<Uint8Array>,
): Promise<FileMark[]> {
  const marks: FileMark[] = [];
  for (const plain of [JSON.stringify(files.map(({ name }) => name)), ...files.map(({ bytes }) => bytes)]) {
    const sealed = await encrypt(plain);
    const hash = sha256(sealed);
    marks.push({ name: `${hash}.age`, bytes: sealed.length, sha256: hash });
    writeWhole(join(records, CLOSED_FOLDER, `${hash}.age`), sealed);
  }
  return marks;
}

export type DecryptOptions = z.input<typeof decryptSettings>;

export interface Decrypted {
  out: string;
  files: number;
  /** Experts whose sheets were encrypted to other keys, before or after the recipients changed. */
  notForThisKey: string[];
}

/** Writes an assessment's closed files into a new folder. With a wrong key it writes nothing. */
export async function decryptAssessment(id: string, options: DecryptOptions): Promise<Decrypted> {
  const { identity, out, ...place } = parseOptions(decryptSettings, options);
  const records = locateLedger(place);
  const entries = readLedger(records);
  const opened = findAssessment(entries, id);
  const sheets = listSheets(entries, opened.id);
  if (sheets.length === 0) throw new InputError(`${opened.id} has no sheets yet.`);
  if (existsSync(out)) throw new InputError(`${out}: this exists. Name a new folder.`);
  const decrypt = await decrypterFor(identity);
  const plain: Closed[] = [];
  const notForThisKey: string[] = [];
  for (const sheet of sheets) {
    const files = await decryptSheet(join(records, CLOSED_FOLDER), sheet, decrypt);
    const code = sheetCode(opened, opened.experts.indexOf(sheet.expert));
    if (!files) notForThisKey.push(sheet.expert);
    else plain.push(...files.map(({ name, bytes }, at) => ({ name: `${code}.${at + 1}.${name}`, bytes })));
  }
  if (plain.length === 0) {
    const names = new Set(sheets.flatMap(({ recipients }) => Object.keys(recipients)));
    throw new InputError(
      `${identity}: this is the wrong key, and nothing was decrypted. The files are for: ${[...names].join(", ")}.`,
    );
  }
  for (const { name, bytes } of plain) writeNewFile(join(out, name), bytes, { isPrivate: true });
  return { out: resolve(out), files: plain.length, notForThisKey };
}

async function decryptSheet(
  folder: string,
  { files }: Entry<"sheet">,
  decrypt: Awaited<ReturnType<typeof decrypterFor>>,
): Promise<Closed[] | undefined> {
  const contents: Uint8Array[] = [];
  for (const mark of files) {
    const path = join(folder, mark.name);
    if (checkEvidence(folder, mark) !== "intact")
      throw new InputError(`${path}: the file is missing or was altered, and nothing was decrypted`);
    const bytes = await decrypt(readFileSync(path));
    if (!bytes) return undefined;
    contents.push(bytes);
  }
  const names: unknown[] = unlessItFails(() => [...JSON.parse(new TextDecoder().decode(contents[0]))]) ?? [];
  // Anyone with the public key can write a name, so none may lead out of the folder.
  return contents.slice(1).map((bytes, at) => ({
    name: String(names[at])
      .replace(/[^\p{L}\p{N} ._-]/gu, "_")
      .slice(-60),
    bytes,
  }));
}
