import { InputError } from "../core/input/errors.js";
import { createRun } from "../core/store/run-folder.js";
import { DROPPED_FILE } from "./budget.js";

export interface NewRunOptions {
  out: string | undefined;
  kind: string;
  manifest: object;
  /** The files that the run may write. */
  files: readonly string[];
  /** What the folder holds that was paid for, such as "The episodes", if it holds any. */
  paidFor(folder: string): string | undefined;
}

/** Does `work` in a new, locked run folder. Bad input takes the folder back, unless something in it was paid for. */
export async function inNewRun<Summary>(
  { out, kind, manifest, files, paidFor }: NewRunOptions,
  work: (folder: string) => Promise<Summary>,
): Promise<Summary> {
  const { folder, unlock, discard } = await createRun(out, kind, manifest);
  try {
    return await work(folder);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const kept = paidFor(folder);
    if (kept)
      throw new InputError(`${error.message}\n${kept} so far are kept. Go on with: assayer resume ${folder}`);
    discard(...files, DROPPED_FILE);
    throw error;
  } finally {
    unlock();
  }
}
