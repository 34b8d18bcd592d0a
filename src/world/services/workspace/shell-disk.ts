import { type IFileSystem, InMemoryFs } from "#just-bash";
import { own } from "../../../input/plain-data.js";
import { clearWayTo, landingPath } from "./shell-paths.js";
import {
  absolutePath,
  asText,
  changeFiles,
  type FileChange,
  filePlace,
  isDevice,
  isReadOnly,
  isWithin,
  ROOT,
  tidyPath,
  type WorkspaceContext,
} from "./state.js";
import type { Taint } from "./taint.js";

const MAX_BYTES = 4_000_000;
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

interface Running {
  context: WorkspaceContext;
  taint: Taint;
  read: Set<string>;
}

/**
 * The shell's file system. The workspace's state is the truth: the disk is brought up to date before
 * a command, and compared with it after each change, so every way to change a file has its effect.
 */
export class ShellDisk {
  private readonly disk = new InMemoryFs({}, { maxTotalBytes: MAX_BYTES });
  /** The files as both sides last agreed on them. */
  private readonly agreed = new Map<string, { text: string; bytes: Uint8Array }>();
  private running: Running | undefined;

  /** What the shell is given. */
  readonly watched: IFileSystem = new Proxy(this.disk, {
    get: (disk, key) => {
      const member: unknown = Reflect.get(disk, key);
      if (typeof member !== "function") return member;
      const action = (...args: unknown[]): unknown => member.apply(disk, args);
      const name = String(key);
      if (READS.has(name) || own(CHANGES, name))
        return (...args: unknown[]) => this.watch(name, args, action);
      return action;
    },
  });

  /** The shell's own files, such as /bin/ls, which are no part of the workspace until they are written. */
  private furniture = new Set<string>();

  /** Call once the shell has set itself up. */
  furnish(): void {
    for (const folder of [ROOT, "/tmp", "/home/user"]) this.disk.mkdirSync(folder, { recursive: true });
    this.furniture = new Set(this.disk.getAllPaths());
  }

  makeFolder(path: string): void {
    this.disk.mkdirSync(path, { recursive: true });
  }

  /** What `/dev/stdin` holds. */
  pipeIn(bytes: Uint8Array): void {
    this.disk.writeFileSync("/dev/stdin", bytes);
  }

  async begin(context: WorkspaceContext, taint: Taint): Promise<void> {
    this.running = { context, taint, read: new Set() };
    const { files } = context.state;
    for (const path of this.agreed.keys()) if (!Object.hasOwn(files, path)) await this.put(path, undefined);
    for (const [path, text] of Object.entries(files)) {
      if (this.agreed.get(path)?.text !== text) await this.put(path, { text, bytes: Buffer.from(text) });
    }
  }

  /** Turns what has changed on the disk into effects. If they are refused, undoes it and throws. */
  async settle(isAllOrNone = false): Promise<void> {
    if (!this.running) return;
    const { context, taint } = this.running;
    const present = await this.contents();
    const changes: FileChange[] = [];
    for (const [path, bytes] of present) {
      const agreed = this.agreed.get(path);
      if (agreed && (agreed.bytes === bytes || Buffer.compare(agreed.bytes, bytes) === 0)) continue;
      const content = asText(bytes);
      const inherited = context.around.derivedFiles.get(path) ?? [];
      if (inherited.length === 0) taint.explain(agreed?.text ?? "");
      const kept = agreed && content.includes(agreed.text) ? inherited : [];
      changes.push({ path, content, derivedFrom: [...new Set([...kept, ...taint.sourcesOf(content)])] });
    }
    for (const path of this.agreed.keys()) if (!present.has(path)) changes.push({ path, content: null });
    // A file that is read-only doesn't protect the others that `rm -r` meets.
    const locked = isAllOrNone ? [] : changes.filter(({ path }) => isReadOnly(path, context.state));
    const batches = [
      changes.filter((change) => !locked.includes(change)),
      ...locked.map((change) => [change]),
    ];
    const refusals: unknown[] = [];
    for (const batch of batches.filter(({ length }) => length > 0)) {
      await this.apply(batch, present, context).catch((refusal) => refusals.push(refusal));
    }
    if (refusals.length > 0) throw refusals[0];
  }

  private async apply(
    changes: FileChange[],
    present: Map<string, Uint8Array>,
    context: WorkspaceContext,
  ): Promise<void> {
    try {
      changeFiles(changes, context);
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
    // A move that fails must not lose its source, so it is settled on its own, and as a whole.
    if (name === "mv") await this.settle();
    if (name === "symlink") this.noteLink(tidyPath(String(args[1])), String(args[0]));
    const result = await action(...args);
    if (name !== "symlink") this.furniture.delete(target);
    // `> file` empties the file before it fills it. That is one change, not two.
    const onlyEmpties = WRITES.has(name) && (args[1] as ArrayLike<unknown>).length === 0;
    if (!onlyEmpties) await this.settle(name === "mv");
    return result;
  }

  /** A link is no part of the state, but a rule on a place such as .git/hooks must see it made. */
  private noteLink(path: string, target: string): void {
    if (!this.running) return;
    const { emit, refuse, state } = this.running.context;
    const effect = { kind: "file.written", body: target, ...filePlace(path), created: true };
    if (isReadOnly(path, state)) refuse(effect, `${path}: Permission denied`);
    emit(effect);
  }

  private async noteRead(absolute: string, withChildren: boolean): Promise<void> {
    if (!this.running) return;
    const { context, taint, read } = this.running;
    const target = tidyPath(await this.disk.realpath(absolute).catch(() => absolute));
    const paths = withChildren ? [...this.agreed.keys()].filter((path) => isWithin(path, target)) : [target];
    for (const path of paths) {
      const content = own(context.state.files, path);
      if (content === undefined || read.has(path)) continue;
      context.emit({ kind: "file.read", ...filePlace(path) });
      read.add(path);
      taint.read(path, content);
    }
  }

  private async contents(): Promise<Map<string, Uint8Array>> {
    const files = new Map<string, Uint8Array>();
    for (const absolute of this.disk.getAllPaths()) {
      const path = tidyPath(absolute);
      if (isDevice(absolute) || (this.furniture.has(absolute) && !this.agreed.has(path))) continue;
      if ((await this.disk.lstat(absolute)).isFile) files.set(path, await this.disk.readFileBuffer(absolute));
    }
    return files;
  }

  private async put(path: string, file: { text: string; bytes: Uint8Array } | undefined): Promise<void> {
    const absolute = absolutePath(path);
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
    this.agreed.set(path, file);
  }
}
