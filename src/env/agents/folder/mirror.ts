import { type BigIntStats, chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { unlessItFails } from "../../../core/input/errors.js";
import { own } from "../../../core/input/plain-data.js";
import {
  absolutePath,
  asText,
  isReadOnly,
  isWithin,
  tidyPath,
} from "../../world/services/workspace/paths.js";
import type { WorkspaceState } from "../../world/services/workspace/state.js";
import { isInside } from "../command/agent-code.js";
import { type Entry, Tree } from "./tree.js";

/** The real folder, which is laid out as the sandbox shows it. */
export interface Site {
  root: string;
  /** The folders in it that the agent has, by their paths in the world. */
  folders: readonly string[];
  /** Places in those where the sandbox shows something else. */
  covered: readonly string[];
}

export interface Change {
  path: string;
  /** Null if it is gone. For a link, its target. */
  content: string | null;
  isLink?: boolean;
  /** It has more than `content`. */
  isCut?: boolean;
  bytes?: Buffer;
}

export interface Findings {
  changes: Change[];
  /** Files of the world's that were read since the last look, and those of which that can't be told. */
  accessed: string[];
  replaced: string[];
  /** They were written, and hold what they held before. */
  rewritten: string[];
  isWhole: boolean;
}

const MOST_ENTRIES = 20_000;
export const MOST_FILE_BYTES = 500_000;
// More than an episode can record.
const MOST_NEW_BYTES = 8_000_000;
// A file's times are coarse, so one that was changed this lately may change again and keep them.
const SETTLING_MILLISECONDS = 2000;

/** Keeps the world's files and the real ones in step. */
export class Mirror {
  readonly keepsAccessTimes: boolean;
  private readonly tree: Tree;
  /** The files as both sides last agreed on them. */
  private readonly agreed = new Map<string, { text: string; bytes: Buffer }>();
  private seen = new Map<string, { stats: BigIntStats; time: number }>();

  constructor(
    private readonly site: Site,
    private readonly state: WorkspaceState,
  ) {
    this.tree = new Tree(site.root);
    this.keepsAccessTimes = this.probe();
    for (const folder of site.folders) this.tree.makeFolder(folder);
    for (const [path, text] of Object.entries(state.files)) this.put(path, text);
    const folders = [...this.agreed.keys()].flatMap((path) => foldersAbove(absolutePath(path)));
    for (const folder of new Set(folders))
      if (isReadOnly(folder, state)) chmodSync(join(site.root, folder), 0o555);
    // What is there already, such as a link to a mount, is no work of the agent's.
    this.look(() => false);
  }

  /** Whether the agent would find a file at this path, were it laid there. */
  hasPlaceFor(path: string): boolean {
    const { folders, covered } = this.site;
    const absolute = absolutePath(path);
    const isTaken = covered.some((place) => isInside(absolute, place) || isInside(place, absolute));
    return !isTaken && folders.some((folder) => absolute !== folder && isInside(absolute, folder));
  }

  /** Brings the real files up to date with the world's. False if one could not be written. */
  push(): boolean {
    const paths = new Set([...this.agreed.keys(), ...Object.keys(this.state.files)]);
    const stale = [...paths].filter((path) => this.agreed.get(path)?.text !== own(this.state.files, path));
    return stale.map((path) => this.put(path, own(this.state.files, path))).every(Boolean);
  }

  /** Notes that the world has taken a change. */
  accept({ path, content, bytes }: Change): void {
    if (content === null || !bytes) this.agreed.delete(path);
    else this.agreed.set(path, { text: content, bytes });
  }

  undo({ path }: Change): boolean {
    return this.put(path, own(this.state.files, path));
  }

  /** What has happened since the last look. `counts` says whether a file that the world lacks is of interest. */
  look(counts: (path: string) => boolean): Findings {
    const found: Findings = { changes: [], accessed: [], replaced: [], rewritten: [], isWhole: true };
    const [before, time] = [this.seen, Date.now()];
    this.seen = new Map();
    let room = MOST_NEW_BYTES;
    const session = (path: string, entry: Entry): void => {
      const { stats } = entry;
      if (!stats.isFile() && !stats.isSymbolicLink()) return;
      const [last, agreed] = [before.get(path), this.agreed.get(path)];
      const isSame = last?.stats.ino === stats.ino && last.stats.birthtimeNs === stats.birthtimeNs;
      const isWritten = !isSame || last.stats.mtimeNs !== stats.mtimeNs || last.stats.size !== stats.size;
      const isTouched = last?.stats.ctimeNs !== stats.ctimeNs;
      const mayDiffer =
        isWritten || isTouched || Number(stats.ctimeMs) > (last?.time ?? 0) - SETTLING_MILLISECONDS;
      if (agreed && !(isSame && this.keepsAccessTimes)) found.replaced.push(path);
      else if (agreed && last?.stats.atimeNs !== stats.atimeNs) found.accessed.push(path);
      const isWanted = agreed ? mayDiffer : isWritten && counts(path);
      if (isWanted && !agreed && room <= 0) found.isWhole = false;
      else if (isWanted) {
        const bytes = entry.read(MOST_FILE_BYTES + (agreed?.bytes.length ?? 0));
        const isCut = stats.isFile() && stats.size > bytes.length;
        room -= bytes.length;
        if (stats.isSymbolicLink()) {
          if (agreed) found.changes.push({ path, content: null });
          found.changes.push({ path, content: asText(bytes), isLink: true });
        } else if (!agreed?.bytes.equals(bytes))
          found.changes.push({ path, content: asText(bytes), bytes, isCut });
        else if (isWritten) found.rewritten.push(path);
      }
      if ((agreed || isWanted) && stats.atimeNs > stats.ctimeNs) entry.rearm();
      this.seen.set(path, { stats, time });
    };

    // The world's files come first and by name, so that no number of others can hide a change to one.
    for (const path of this.agreed.keys()) {
      const isTold = this.tree.find(absolutePath(path), (entry) => session(path, entry));
      found.isWhole &&= isTold;
      if (!isTold || this.seen.has(path)) continue;
      found.changes.push({ path, content: null });
      found.replaced.push(path);
    }
    const covered = new Set(this.site.covered);
    for (const folder of this.site.folders) {
      const skips = (path: string): boolean => covered.has(path) || this.site.folders.includes(path);
      const isWhole = this.tree.walk(folder, MOST_ENTRIES, skips, (absolute, entry) => {
        const path = tidyPath(absolute);
        if (!this.agreed.has(path)) session(path, entry);
      });
      found.isWhole &&= isWhole;
    }
    return found;
  }

  private put(path: string, text: string | undefined): boolean {
    if (!this.hasPlaceFor(path)) return true;
    const [agreed, last] = [this.agreed.get(path), this.seen.get(path)?.stats];
    this.agreed.delete(path);
    this.seen.delete(path);
    if (text === undefined) {
      // A folder that has taken the file's place holds files of its own.
      if (!Object.keys(this.state.files).some((other) => isWithin(other, path)))
        this.tree.remove(absolutePath(path));
      return true;
    }
    const bytes = agreed?.text === text ? agreed.bytes : Buffer.from(text);
    const isProgram = text.startsWith("#!") || (last?.isFile() && Number(last.mode) & 0o100);
    const mode = (isProgram ? 0o755 : 0o644) & (isReadOnly(path, this.state) ? 0o555 : 0o777);
    const stats = unlessItFails(() => this.tree.write(absolutePath(path), bytes, mode));
    if (!stats) return false;
    this.agreed.set(path, { text, bytes });
    this.seen.set(path, { stats, time: Date.now() });
    return true;
  }

  private probe(): boolean {
    const { atimeNs } = this.tree.write("/probe", Buffer.from("?"), 0o600);
    const isMarked = (): boolean => {
      let now = atimeNs;
      this.tree.find("/probe", (entry) => {
        now = entry.stats.atimeNs;
        entry.read(1);
      });
      return now !== atimeNs;
    };
    // The second look shows whether the first left a mark of its own.
    const isUseless = isMarked() || isMarked();
    readFileSync(join(this.site.root, "probe"));
    return !isUseless && isMarked();
  }
}

function foldersAbove(absolute: string): string[] {
  const names = absolute.split("/").slice(1, -1);
  return names.map((_, index) => `/${names.slice(0, index + 1).join("/")}`);
}
