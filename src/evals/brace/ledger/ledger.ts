import { existsSync, truncateSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { errorMessage, InputError, listFirst, unlessItFails, writing } from "../../../core/input/errors.js";
import { FolderInUse, lockFolder } from "../../../core/store/lock.js";
import { makePrivateFolder, PRIVATE_FILE } from "../../../core/store/private-files.js";
import { replaceFile } from "../../../core/store/replace-file.js";
import { type Chain, EMPTY_HEAD, HEAD_FILE, LEDGER_FILE, readChain, seal } from "./chain.js";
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
  writing(records, () => makePrivateFolder(records));
  const unlock = await takeTurn(records);
  try {
    const { entries, whole } = soundChain(records);
    const { entry, line } = seal(await bodyFor(entries), entries.at(-1));
    commit(records, whole, entry, line);
    return entry as Entry<Added["type"]>;
  } finally {
    unlock();
  }
}

/** Writes an entry and its head. If either fails, the ledger is left as it was. A kill leaves the head behind, which is allowed. */
function commit(records: string, whole: Chain["whole"], { entry, hash }: Entry, line: string): void {
  const [path, headPath] = [join(records, LEDGER_FILE), join(records, HEAD_FILE)];
  const dropTail = (): void => {
    if (existsSync(path)) truncateSync(path, whole.bytes);
  };
  try {
    if (!existsSync(headPath)) writeWhole(headPath, `${EMPTY_HEAD}\n`);
    // The head takes its space first, so that a full disk is met before anyone can read the entry.
    writeWhole(headPath, `${entry} ${hash}\n`, () =>
      writing(path, () => {
        dropTail();
        writeFileSync(path, `${whole.isEnded ? "" : "\n"}${line}\n`, {
          flag: "a",
          flush: true,
          mode: PRIVATE_FILE,
        });
      }),
    );
  } catch (error) {
    unlessItFails(dropTail);
    // An entry that is whole, and can't be taken back, has taken effect.
    const isKept = readChain(records).entries.at(-1)?.hash === hash;
    if (!isKept) throw new InputError(`${errorMessage(error)}. No entry was added.`);
  }
}

/** The caller holds the ledger's lock. A kill leaves the old file or the new. */
export function writeWhole(path: string, content: string | Uint8Array, beforeReplacing?: () => void): void {
  writing(path, () =>
    replaceFile(path, (draft) => {
      makePrivateFolder(dirname(path));
      writeFileSync(draft, content, { flush: true });
      beforeReplacing?.();
    }),
  );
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
      ...listFirst(chain.problems, 3),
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
