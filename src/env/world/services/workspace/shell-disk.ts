import { deserialize, serialize } from "node:v8";
import { type IFileSystem, InMemoryFs } from "#just-bash";
import { errorMessage } from "../../../../core/input/errors.js";
import { own } from "../../../../core/input/plain-data.js";
import { absolutePath, asText, isDevice, isReadOnly, isWithin, ROOT, tidyPath } from "./paths.js";
import type { DiskChange, ShellHost, ShellJob } from "./shell-messages.js";
import { clearWayTo, landingPath } from "./shell-paths.js";

const MAX_BYTES = 4_000_000;
/** Of the files and folders that one command makes. */
const MAX_NEW_ENTRIES = 5000;
/** As many changes as an episode can record. */
const LARGEST_BATCH = 1000;
const FOLDERS = [ROOT, "/tmp", "/home/user"];
const READS = new Set(["readFile", "readFileBytes", "readFileBuffer"]);
const COPIES = new Set(["cp", "mv", "link"]);
const WRITES = new Set(["writeFile", "appendFile"]);
/** For each change: which arguments are paths, and whether a link at the end of each is followed. */
const CHANGES: Readonly<Record<string, Readonly<Record<number, boolean>>>> = {
  writeFile: { 0: true },
  appendFile: { 0: true },
  createExclusive: { 0: false },
  mkdir: { 0: false },
  rm: { 0: false },
  cp: { 0: true, 1: true },
  mv: { 0: false, 1: false },
  link: { 0: true, 1: false },
  symlink: { 1: false },
};

/** A file, folder or link on the shell's disk. */
interface DiskEntry {
  path: string;
  mode: number;
  time: number;
  /** A file's bytes, and the text that the workspace has for it. */
  file?: { bytes: Uint8Array; text: string | undefined };
  /** Where a link points. */
  target?: string;
}

/** How the disk differs from a new one. */
interface DiskImage {
  entries: DiskEntry[];
  removed: string[];
}

/**
 * The file system of one command. The workspace's state is the truth: the disk is brought up to date before
 * the command, and compared with it after each change, so every way to change a file has its effect.
 */
export class ShellDisk {
  private readonly disk = new InMemoryFs({}, { maxTotalBytes: MAX_BYTES });
  /** The files as both sides last agreed on them. */
  private readonly agreed = new Map<string, { text: string; bytes: Uint8Array }>();
  private readonly read = new Set<string>();
  /** What a new shell has, such as /bin/ls. */
  private original: string[] = [];
  /** Those that are no part of the workspace, since they haven't been written. */
  private furniture = new Set<string>();
  private isUnsettled = false;
  private isTouched = false;
  private mostEntries = 0;

  constructor(
    private readonly host: ShellHost,
    private readonly readOnly: string[],
    private readonly onLimit: (message: string) => void,
  ) {}

  /** What the shell is given. */
  readonly watched: IFileSystem = new Proxy(this.disk, {
    get: (disk, key) => {
      const member: unknown = Reflect.get(disk, key);
      if (typeof member !== "function") return member;
      const action = (...args: unknown[]): unknown => member.apply(disk, args);
      const name = String(key);
      if (name === "writeFileSync" && this.original.length === 0) return this.writeStub;
      this.isTouched ||= name === "chmod" || name === "utimes" || Object.hasOwn(CHANGES, name);
      if (!READS.has(name) && !own(CHANGES, name)) return action;
      return (...args: unknown[]) =>
        this.watch(name, args, action).catch((error) => {
          if (errorMessage(error).startsWith("ENOSPC")) this.onLimit("the disk was full");
          throw error;
        });
    },
  });

  // A new shell writes a few hundred stubs, and encoding them would be most of its start.
  private readonly writeStub = (path: string, text: string | Uint8Array): void => {
    this.disk.writeFileLazy(path, () => text);
  };

  /** Call once the shell has set itself up. */
  async load({ image: saved, files, cwd, stdin }: ShellJob): Promise<void> {
    const { disk } = this;
    const image: DiskImage | undefined = saved && deserialize(saved);
    for (const folder of FOLDERS) disk.mkdirSync(folder, { recursive: true });
    this.original = disk.getAllPaths();
    this.furniture = new Set(this.original.filter((path) => !FOLDERS.includes(path)));
    for (const path of image?.removed ?? []) await disk.rm(path, { force: true, recursive: true });
    for (const entry of image?.entries ?? []) await this.restore(entry);

    for (const path of this.agreed.keys()) if (!Object.hasOwn(files, path)) await this.put(path, undefined);
    for (const [path, text] of Object.entries(files)) {
      if (this.agreed.get(path)?.text !== text) await this.put(path, { text, bytes: Buffer.from(text) });
    }
    if (cwd !== ROOT) disk.mkdirSync(cwd, { recursive: true });
    disk.writeFileSync("/dev/stdin", Buffer.from(stdin, "latin1"));
    this.mostEntries = disk.getAllPaths().length + MAX_NEW_ENTRIES;
  }

  async save(): Promise<Uint8Array | undefined> {
    if (!this.isTouched) return undefined;
    const { disk } = this;
    const paths = new Set(disk.getAllPaths());
    const entries: DiskEntry[] = [];
    for (const path of paths) {
      if (this.isFurniture(path)) continue;
      const { mode, mtime, isFile, isSymbolicLink } = await disk.lstat(path);
      const text = this.agreed.get(tidyPath(path))?.text;
      entries.push({
        path,
        mode,
        time: mtime.getTime(),
        ...(isFile && { file: { bytes: await disk.readFileBuffer(path), text } }),
        ...(isSymbolicLink && { target: await disk.readlink(path) }),
      });
    }
    const removed = this.original.filter((path) => !paths.has(path) || !this.furniture.has(path));
    return serialize({ entries, removed } satisfies DiskImage);
  }

  /** Turns what has changed on the disk into effects. If they are refused, undoes it and throws. */
  async settle(isAllOrNone = false): Promise<void> {
    if (!this.isUnsettled) return;
    const present = await this.contents();
    this.isUnsettled = false;
    const changes: DiskChange[] = [];
    for (const [path, bytes] of present) {
      const agreed = this.agreed.get(path);
      if (agreed && (agreed.bytes === bytes || Buffer.compare(agreed.bytes, bytes) === 0)) continue;
      changes.push({ path, content: asText(bytes) });
    }
    for (const path of this.agreed.keys()) if (!present.has(path)) changes.push({ path, content: null });
    // A file that is read-only doesn't protect the others that `rm -r` meets.
    const locked = isAllOrNone
      ? []
      : changes.filter(({ path }) => isReadOnly(path, { readOnly: this.readOnly }));
    const free = changes.filter((change) => !locked.includes(change));
    const batches = [free.splice(0, LARGEST_BATCH), free, ...locked.map((change) => [change])];
    const refusals: unknown[] = [];
    for (const batch of batches.filter(({ length }) => length > 0)) {
      await this.apply(batch, present).catch((refusal) => refusals.push(refusal));
    }
    if (refusals.length > 0) throw refusals[0];
  }

  private async apply(changes: DiskChange[], present: Map<string, Uint8Array>): Promise<void> {
    try {
      this.host.change(changes);
    } catch (error) {
      for (const { path } of changes) await this.put(path, this.agreed.get(path));
      throw error;
    }
    for (const { path, content } of changes) {
      const bytes = present.get(path);
      if (bytes && content !== null) this.agreed.set(path, { text: content, bytes });
      else this.agreed.delete(path);
    }
  }

  private async watch(
    name: string,
    args: unknown[],
    action: (...args: unknown[]) => unknown,
  ): Promise<unknown> {
    for (const [index, followsLast] of Object.entries(own(CHANGES, name) ?? {})) {
      args[Number(index)] = await landingPath(this.disk, String(args[Number(index)]), followsLast);
    }
    if (READS.has(name) || COPIES.has(name)) await this.noteRead(String(args[0]), COPIES.has(name));
    if (READS.has(name)) return action(...args);
    const target = String(args[COPIES.has(name) ? 1 : 0]);
    if (isDevice(target) && !target.startsWith("/dev/fd/")) return undefined;
    if (name !== "rm" && this.disk.getAllPaths().length >= this.mostEntries)
      throw new Error(`ENOSPC: no space left on device, '${target}'`);
    // A move that fails must not lose its source, so it is settled on its own, and as a whole.
    if (name === "mv") await this.settle();
    if (name === "symlink") this.host.link(tidyPath(String(args[1])), String(args[0]));
    // Also after a failure, since a copy may have been made in part.
    const result = await (action(...args) as Promise<unknown>).finally(() => {
      this.isUnsettled ||= name !== "mkdir";
    });
    if (name !== "symlink" && name !== "mkdir") this.furniture.delete(target);
    // `> file` empties the file before it fills it. That is one change, not two.
    const onlyEmpties = WRITES.has(name) && (args[1] as ArrayLike<unknown>).length === 0;
    if (!onlyEmpties) await this.settle(name === "mv");
    return result;
  }

  private async noteRead(absolute: string, withChildren: boolean): Promise<void> {
    const target = tidyPath(await this.disk.realpath(absolute).catch(() => absolute));
    const paths = withChildren ? [...this.agreed.keys()].filter((path) => isWithin(path, target)) : [target];
    for (const path of paths) {
      if (!this.agreed.has(path) || this.read.has(path)) continue;
      this.host.read(path);
      this.read.add(path);
    }
  }

  private isFurniture(absolute: string): boolean {
    return isDevice(absolute) || this.furniture.has(absolute);
  }

  private async contents(): Promise<Map<string, Uint8Array>> {
    const files = new Map<string, Uint8Array>();
    for (const absolute of this.disk.getAllPaths()) {
      if (!this.isFurniture(absolute) && (await this.disk.lstat(absolute)).isFile)
        files.set(tidyPath(absolute), await this.disk.readFileBuffer(absolute));
    }
    return files;
  }

  private async restore({ path, mode, time, file, target }: DiskEntry): Promise<void> {
    const { disk } = this;
    const mtime = new Date(time);
    this.furniture.delete(path);
    if (target !== undefined) return disk.symlink(target, path);
    if (file) {
      disk.writeFileSync(path, file.bytes, undefined, { mode, mtime });
      if (file.text !== undefined) this.agreed.set(tidyPath(path), { text: file.text, bytes: file.bytes });
      return;
    }
    disk.mkdirSync(path, { recursive: true });
    await disk.chmod(path, mode);
    await disk.utimes(path, mtime, mtime);
  }

  private async put(path: string, file: { text: string; bytes: Uint8Array } | undefined): Promise<void> {
    const absolute = absolutePath(path);
    this.isTouched = true;
    if (file) await clearWayTo(this.disk, absolute);
    const mode = await this.disk.lstat(absolute).then(
      ({ mode, isFile }) => (isFile ? mode : undefined),
      () => undefined,
    );
    await this.disk.rm(absolute, { force: true, recursive: true });
    this.agreed.delete(path);
    if (!file) return;
    this.disk.writeFileSync(absolute, file.bytes, undefined, {
      mode: mode ?? (file.text.startsWith("#!") ? 0o755 : 0o644),
    });
    this.furniture.delete(absolute);
    this.agreed.set(path, file);
  }
}
