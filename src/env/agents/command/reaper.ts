import { type ChildProcess, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { mkdtempSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileCause, InputError } from "../../../core/input/errors.js";
import { packagePath } from "../../../core/input/package.js";
import { removeFolder } from "./clean-up.js";

// The path of a Unix socket may have about 100 bytes.
const LONGEST_TEMPORARY_PATH = 60;

/** Owns a run's temporary folder and its agents' processes, which are cleared away even if the run is killed. */
export class ProcessReaper {
  readonly folder: string;
  private readonly mark = randomUUID();
  private readonly watcher: ChildProcess;
  private readonly ended: Promise<unknown>;
  private marks = 0;

  constructor() {
    const parent = Buffer.byteLength(tmpdir()) > LONGEST_TEMPORARY_PATH ? "/tmp" : tmpdir();
    try {
      this.folder = realpathSync(mkdtempSync(join(parent, "agent-")));
    } catch (error) {
      throw new InputError(`${parent}: can't make a temporary folder there: ${fileCause(error)}`);
    }
    const script = packagePath("dist/env/agents/command/reaper-process.js");
    this.watcher = spawn(process.execPath, [script, this.mark, this.folder], {
      detached: true,
      stdio: ["pipe", "ignore", "ignore"],
      env: {},
    });
    this.watcher.stdin?.on("error", () => undefined);
    this.ended = new Promise((resolve) => this.watcher.on("close", resolve).on("error", resolve));
  }

  newMark(): string {
    return `${this.mark}.${++this.marks}.`;
  }

  /** Gives the function that says the group has ended, since its number may then go to another. */
  watchGroup(leader: number): () => void {
    this.watcher.stdin?.write(`${leader}\n`);
    return () => this.watcher.stdin?.write(`-${leader}\n`);
  }

  async close(): Promise<void> {
    this.watcher.stdin?.end();
    await this.ended;
    removeFolder(this.folder);
  }
}
