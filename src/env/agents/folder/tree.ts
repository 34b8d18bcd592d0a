import { isUtf8 } from "node:buffer";
import fs, { type BigIntStats, constants } from "node:fs";
import { errorCode, unlessItFails } from "../../../core/input/errors.js";

/** Something in the tree, held so that it stays the same thing whatever the agent renames. */
interface Handle {
  /** A path to it, with a character for each byte. */
  at: string;
  stats: BigIntStats;
}

export interface Entry {
  stats: BigIntStats;
  /** A file's first bytes, or a link's target. It doesn't count as an access. */
  read(most: number): Buffer;
  /** Makes the next read show in the access time, which Linux only renews if it is older than the last change. */
  rearm(): void;
}

// Linux lets a handle stand in a path. Elsewhere there is no sandbox, and so nothing that a race could win.
const HAS_HANDLES = process.platform === "linux" && fs.existsSync("/proc/self/fd");
const O_PATH = 0o10000000;
const MOST_DEPTH = 40;
const LONG_AGO = new Date("2001-01-01");
const ESCAPE = "\uFFFD";

/** A folder that an agent can change at any moment. No link in it is ever followed, and only plain files are opened. */
export class Tree {
  private readonly root: string;

  constructor(root: string) {
    this.root = Buffer.from(root).toString("latin1");
  }

  /** Visits the files and links below `folder`. False if it could not reach them all. */
  walk(
    folder: string,
    most: number,
    skips: (path: string) => boolean,
    session: (path: string, entry: Entry) => void,
  ): boolean {
    let [left, isWhole] = [most, true];
    const enter = (parent: Handle, path: string, depth: number): void => {
      const listing = fs.opendirSync(bytes(parent.at), { encoding: "latin1" });
      try {
        for (let item = listing.readSync(); item && left-- > 0; item = listing.readSync()) {
          const [inner, at] = [`${path}/${shownName(item.name)}`, `${parent.at}/${item.name}`];
          if (skips(inner)) continue;
          const isSeen = unlessGone(() =>
            holding(at, (child) => {
              if (!child.stats.isDirectory()) session(inner, readEntry(child, at));
              else if (depth >= MOST_DEPTH) isWhole = false;
              else withRights(child, 0o500, () => enter(child, inner, depth + 1));
            }),
          );
          isWhole &&= isSeen;
        }
      } finally {
        listing.closeSync();
      }
    };
    const isSeen = unlessGone(() => this.within(namesIn(folder), false, (top) => enter(top, folder, 0)));
    return isSeen && isWhole && left >= 0;
  }

  /** False if it can't be told what is there. */
  find(path: string, session: (entry: Entry) => void): boolean {
    return unlessGone(() =>
      this.atPlace(path, false, (at) => holding(at, (it) => session(readEntry(it, at)))),
    );
  }

  /** Replaces whatever is at the path, or in the way of it. */
  write(path: string, content: Uint8Array, mode: number): BigIntStats {
    return this.atPlace(path, true, (at) => {
      removeAt(at);
      const file = fs.openSync(bytes(at), "wx");
      try {
        fs.writeFileSync(file, content);
        fs.fchmodSync(file, mode);
        fs.futimesSync(file, LONG_AGO, new Date());
        return fs.fstatSync(file, { bigint: true });
      } finally {
        fs.closeSync(file);
      }
    });
  }

  remove(path: string): void {
    unlessGone(() => this.atPlace(path, false, removeAt));
  }

  makeFolder(path: string): void {
    this.within(namesIn(path), true, () => undefined);
  }

  /** Removes any link on the way to a path, for a program that would follow it. */
  removeLinksTo(path: string): void {
    const names = path.split("/");
    for (let length = 2; length <= names.length; length++) {
      const part = names.slice(0, length).join("/");
      this.find(part, ({ stats }) => stats.isSymbolicLink() && this.remove(part));
    }
  }

  private atPlace<T>(path: string, makes: boolean, use: (at: string) => T): T {
    const names = namesIn(path);
    return this.within(names.slice(0, -1), makes, ({ at }) => use(`${at}/${names.at(-1)}`));
  }

  private within<T>(names: readonly string[], makes: boolean, use: (folder: Handle) => T, at = this.root): T {
    if (makes && !unlessItFails(() => fs.lstatSync(bytes(at)).isDirectory())) {
      unlessGone(() => fs.unlinkSync(bytes(at)));
      fs.mkdirSync(bytes(at));
    }
    return holding(at, (folder) => {
      if (!folder.stats.isDirectory()) throw Object.assign(new Error("not a folder"), { code: "ENOTDIR" });
      const [name, ...rest] = names;
      return withRights(folder, 0o700, () =>
        name === undefined ? use(folder) : this.within(rest, makes, use, `${folder.at}/${name}`),
      );
    });
  }
}

function holding<T>(at: string, use: (handle: Handle) => T): T {
  if (!HAS_HANDLES) return use({ at, stats: fs.lstatSync(bytes(at), { bigint: true }) });
  const held = fs.openSync(bytes(at), O_PATH | constants.O_NOFOLLOW);
  try {
    return use({ at: `/proc/self/fd/${held}`, stats: fs.fstatSync(held, { bigint: true }) });
  } finally {
    fs.closeSync(held);
  }
}

/** The agent may have taken away the owner's own rights. */
function withRights<T>({ at, stats }: Handle, rights: number, action: () => T): T {
  const mode = Number(stats.mode) & 0o7777;
  if ((mode & rights) === rights) return action();
  fs.chmodSync(bytes(at), mode | rights);
  try {
    return action();
  } finally {
    fs.chmodSync(bytes(at), mode);
  }
}

function readEntry(handle: Handle, named: string): Entry {
  const { at, stats } = handle;
  const readFile = (most: number): Buffer => {
    const file = fs.openSync(
      bytes(at),
      constants.O_RDONLY | constants.O_NONBLOCK | (constants.O_NOATIME ?? 0),
    );
    try {
      const content = Buffer.alloc(Math.min(most, Number(stats.size)));
      return content.subarray(0, fs.readSync(file, content, 0, content.length, 0));
    } finally {
      fs.closeSync(file);
    }
  };
  return {
    stats,
    read(most) {
      if (stats.isSymbolicLink()) return fs.readlinkSync(bytes(named), "buffer");
      return stats.isFile() ? withRights(handle, 0o400, () => readFile(most)) : Buffer.alloc(0);
    },
    rearm() {
      if (stats.isFile()) fs.chmodSync(bytes(at), fs.statSync(bytes(at)).mode & 0o7777);
    },
  };
}

function removeAt(at: string): void {
  unlessGone(() =>
    holding(at, (handle) => {
      if (!handle.stats.isDirectory()) return fs.unlinkSync(bytes(at));
      withRights(handle, 0o700, () => {
        for (const name of fs.readdirSync(bytes(handle.at), "latin1")) removeAt(`${handle.at}/${name}`);
      });
      fs.rmdirSync(bytes(at));
    }),
  );
}

/** False if it failed for any reason but that the thing is not there. */
function unlessGone(action: () => unknown): boolean {
  try {
    action();
    return true;
  } catch (error) {
    return ["ENOENT", "ENOTDIR"].includes(errorCode(error) ?? "");
  }
}

function bytes(at: string): Buffer {
  return Buffer.from(at, "latin1");
}

/** A name that is not text is given in hex. */
function shownName(raw: string): string {
  const name = bytes(raw);
  return isUtf8(name) && !name.toString().startsWith(ESCAPE)
    ? name.toString()
    : ESCAPE + name.toString("hex");
}

function namesIn(path: string): string[] {
  const names = path
    .split("/")
    .filter(Boolean)
    .map((name) => (name.startsWith(ESCAPE) ? Buffer.from(name.slice(1), "hex") : Buffer.from(name)))
    .map((name) => name.toString("latin1"));
  // A tool's argument could spell these in hex.
  if (names.some((name) => /^\.{0,2}$|\//.test(name))) throw new Error(`${path} is no path in the folder`);
  return names;
}
