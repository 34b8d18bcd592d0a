import { randomBytes } from "node:crypto";
import { existsSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, extname, join, resolve } from "node:path";
import { InputError, writing } from "../input/errors.js";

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
    const folder = writing(shown, () => realpathSync(dirname(this.path)));
    const existing = writing(shown, () => statSync(this.path, { throwIfNoEntry: false }));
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
    writing(this.shown, () => writeFileSync(this.draft, text, { flag: "a" }));
  }

  finish(): void {
    writing(this.shown, () => renameSync(this.draft, this.path));
  }

  /** All of it at once. Gives its path. */
  write(text: string): string {
    try {
      this.append(text);
      this.finish();
    } finally {
      this.discard();
    }
    return this.path;
  }

  /** Does nothing once it is finished. */
  discard(): void {
    rmSync(this.draft, { force: true });
  }
}
