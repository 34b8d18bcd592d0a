import { randomBytes } from "node:crypto";
import { existsSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { z } from "zod";
import { errorMessage, InputError, onFile, unlessItFails, writing } from "../input/errors.js";
import { packageVersion } from "../input/package.js";
import { isRecord } from "../input/plain-data.js";
import { withoutPassword } from "../input/queue-address.js";
import { objectSource, type Source } from "../input/source.js";
import { readTextFile } from "../input/text-file.js";
import { parseOrFail } from "../input/validate.js";
import { withholdSecrets } from "../secrets/withhold.js";
import { lockFolder } from "./lock.js";
import { makePrivateFolder, PRIVATE_FILE, restrictIfEmpty } from "./private-files.js";
import { replaceFile } from "./replace-file.js";
import { ignoreInGit, RUNS, removeIfEmpty } from "./runs-folder.js";

const FORMAT = 1;
const MANIFEST = "run.json";

const header = z.looseObject({ format: z.int().positive(), kind: z.string() });

export interface StoredRun<Manifest> {
  /** Absolute. */
  folder: string;
  /** Its run.json. */
  manifest: Manifest;
}

export interface NewRun {
  /** Absolute. */
  folder: string;
  unlock(): void;
  /** Takes back a run that recorded nothing, so that the same command can be tried again. */
  discard(...files: string[]): void;
}

export function newRunPath(kind: string, time = new Date().toISOString()): string {
  const stamp = time.slice(0, 19).replaceAll(":", "").replace("T", "-");
  return join(RUNS, `${stamp}-${kind}-${randomBytes(2).toString("hex")}`);
}

/** Makes a run folder, locks it and writes its `run.json`. It must not yet hold any of `files`. */
export async function createRun(
  out: string | undefined,
  kind: string,
  contents: object,
  files: readonly string[] = [],
): Promise<NewRun> {
  if (out?.trim() === "") throw new InputError("--out: the folder's name is empty");
  const created = new Date().toISOString();
  const shown = out ?? newRunPath(kind, created);
  const folder = resolve(shown);
  const refuseIfUsed = (): void => {
    if (!readdirSync(folder).some((name) => [MANIFEST, ...files].includes(name) || name.endsWith(".jsonl")))
      return;
    throw new InputError(
      `${shown} already holds a run or its records. Choose another --out, or use: assayer resume ${shown}`,
    );
  };
  const made = onFile(`${shown}: can't make this folder`, () => {
    const first = makePrivateFolder(folder);
    restrictIfEmpty(folder);
    ignoreInGit(folder, first);
    return first;
  });
  refuseIfUsed();

  const unlock = await lockFolder(folder);
  try {
    refuseIfUsed();
    writeManifest(shown, { format: FORMAT, kind, version: packageVersion(), created, ...contents });
  } catch (error) {
    unlock();
    throw error;
  }

  const discard = (...written: string[]): void => {
    for (const name of [...written, MANIFEST]) rmSync(join(folder, name), { recursive: true, force: true });
    unlock();
    if (made !== undefined) removeIfEmpty(folder, made);
  };
  return { folder, unlock, discard };
}

/** For a run whose plan grows. The caller holds the folder's lock. */
export function updateManifest(folder: string, contents: object): void {
  writeManifest(folder, { ...readHeader(folder).found, ...contents });
}

function writeManifest(folder: string, manifest: object): void {
  const text = `${JSON.stringify(manifest, withoutPasswords, 2)}\n`;
  const write = (draft: string): void => writeFileSync(draft, text, { flush: true, mode: PRIVATE_FILE });
  writing(folder, () => replaceFile(resolve(folder, MANIFEST), write));
}

/** At any depth, since a matrix holds its cells' settings. */
function withoutPasswords(key: string, value: unknown): unknown {
  if (key !== "settings" || !isRecord(value) || typeof value.queue !== "string") return value;
  return { ...value, queue: withoutPassword(value.queue) };
}

/** Earlier versions stored the agent's address or command with any key that it held. */
function withoutAgentKeys(key: string, value: unknown): unknown {
  return key === "agent" && typeof value === "string" ? withholdSecrets(value) : value;
}

/** Reads the `run.json` of a run of this kind. */
export function readManifest<T>(folder: string, kind: string, schema: z.ZodType<T>): T {
  const { source, found } = readHeader(folder);
  if (found.kind !== kind)
    throw new InputError(`${folder}: this run is of the kind ${found.kind}, not ${kind}`);
  return parseOrFail(schema, source);
}

export function openStoredRun<T>(folder: string, kind: string, schema: z.ZodType<T>): StoredRun<T> {
  return { folder: resolve(folder), manifest: readManifest(folder, kind, schema) };
}

export const holdsRun = (folder: string): boolean => existsSync(join(folder, MANIFEST));

export function kindOfRun(folder: string): string {
  return readHeader(folder).found.kind;
}

/** A `run.json` of any kind, unchecked. Undefined if the folder has none that can be read. */
export function peekManifest(folder: string): Record<string, unknown> | undefined {
  return unlessItFails(() => readHeader(folder).found);
}

function readHeader(folder: string): { source: Source; found: z.output<typeof header> } {
  const path = join(folder, MANIFEST);
  if (!existsSync(path)) {
    throw new InputError(
      `${folder}: ${existsSync(folder) ? `this is not a run folder: it has no ${MANIFEST}` : "no such folder"}`,
    );
  }
  const text = readTextFile(path);
  let data: unknown;
  try {
    data = JSON.parse(text, withoutAgentKeys);
  } catch (error) {
    throw new InputError(`${path}: the file is damaged: ${errorMessage(error)}`);
  }
  const source = objectSource(path, data);
  const found = parseOrFail(header, source);
  if (found.format > FORMAT) {
    throw new InputError(
      `${path}: this run has format ${found.format}, from a later Assayer. Upgrade to open it.`,
    );
  }
  return { source, found };
}
