import { existsSync, mkdirSync, renameSync, truncateSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileCause, firstOf, InputError } from "../../input/errors.js";
import { FolderInUse, lockFolder } from "../../store/lock.js";
import { type Chain, HEAD_FILE, LEDGER_FILE, readChain, seal } from "./chain.js";
import { type Body, type Entry, ofType } from "./entries.js";

const MOST_WAITS = 600;

/** The entries of a ledger whose chain holds. A folder with no ledger has none. */
export function readLedger(records: string): Entry[] {
  return soundChain(records).entries;
}

/** Adds one entry, worked out from those before it while no one else can write. It waits its turn. */
export async function appendEntry<Added extends Body>(
  records: string,
  bodyFor: (entries: readonly Entry[]) => Added | Promise<Added>,
): Promise<Entry<Added["type"]>> {
  writing(records, () => mkdirSync(records, { recursive: true }));
  const unlock = await takeTurn(records);
  try {
    const { entries, whole } = soundChain(records);
    const { entry, line } = seal(await bodyFor(entries), entries.at(-1));
    const path = join(records, LEDGER_FILE);
    writing(path, () => {
      if (existsSync(path)) truncateSync(path, whole.bytes);
      writeFileSync(path, `${whole.isEnded ? "" : "\n"}${line}\n`, { flag: "a", flush: true });
    });
    writeWhole(join(records, HEAD_FILE), `${entry.entry} ${entry.hash}\n`);
    return entry as Entry<Added["type"]>;
  } finally {
    unlock();
  }
}

/** The caller holds the ledger's lock. A kill leaves the old file or the new. */
export function writeWhole(path: string, content: string | Uint8Array): void {
  writing(path, () => {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(`${path}.part`, content, { flush: true });
    renameSync(`${path}.part`, path);
  });
}

/** Without a number, the latest. */
export function findDecision(entries: readonly Entry[], records: string, number?: number): Entry<"decision"> {
  const decisions = ofType(entries, "decision");
  const found = decisions.findLast(({ entry }) => entry === (number ?? entry));
  if (found) return found;
  const known = decisions
    .slice(-10)
    .map(({ entry }) => entry)
    .join(", ");
  throw new InputError(
    `${join(records, LEDGER_FILE)}: ${known ? `entry ${number} is no decision. The latest decisions are ${known}.` : "it holds no decision. Name another folder with --records."}`,
  );
}

function soundChain(records: string): Chain {
  const chain = readChain(records);
  if (chain.problems.length === 0) return chain;
  throw new InputError(
    [
      ...firstOf(chain.problems, 3),
      "Nothing is read from a broken ledger, or added to it. Restore it from a copy.",
    ].join("\n"),
  );
}

async function takeTurn(records: string): Promise<() => void> {
  for (let waits = 0; ; waits++) {
    try {
      return await lockFolder(records);
    } catch (error) {
      if (!(error instanceof FolderInUse) || waits === MOST_WAITS) throw error;
      await sleep(Math.random() * 300);
    }
  }
}

export function writing<T>(path: string, write: () => T): T {
  try {
    return write();
  } catch (error) {
    throw new InputError(`${path}: can't write here: ${fileCause(error)}`);
  }
}
