import { randomBytes } from "node:crypto";
import { existsSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, extname, join, resolve } from "node:path";
import { fileCause, InputError } from "../input/errors.js";

/** A file that the user asked for. It is written beside its place and then moved there, so it is whole or absent. */
export class ExportFile {
  /** Absolute. */
  readonly path: string;
  readonly draft: string;

  constructor(
    private readonly shown: string,
    logs: readonly { file: string }[],
    force = false,
  ) {
    this.path = resolve(shown);
    const folder = this.guard(() => realpathSync(dirname(this.path)));
    const existing = this.guard(() => statSync(this.path, { throwIfNoEntry: false }));
    if (existing && !existing.isFile())
      throw new InputError(`${shown}: this is a folder or a device, not a file`);
    if (existsSync(join(folder, "run.json")) && /^\.jsonl?$/i.test(extname(shown)))
      throw new InputError(`${shown}: a run folder keeps such names for its own files. Choose another.`);
    if (existing && logs.some(({ file }) => file === this.path))
      throw new InputError(`${shown}: this is one of the audited logs. Choose another name.`);
    if (existing && !force)
      throw new InputError(`${shown}: this file exists. Choose another name, or replace it with --force.`);
    this.draft = join(folder, `${basename(this.path)}.${randomBytes(4).toString("hex")}.part`);
  }

  append(text: string): void {
    this.guard(() => writeFileSync(this.draft, text, { flag: "a" }));
  }

  finish(): void {
    this.guard(() => renameSync(this.draft, this.path));
  }

  /** Does nothing once it is finished. */
  discard(): void {
    rmSync(this.draft, { force: true });
  }

  private guard<T>(action: () => T): T {
    try {
      return action();
    } catch (error) {
      throw new InputError(`${this.shown}: can't write here: ${fileCause(error)}`);
    }
  }
}
