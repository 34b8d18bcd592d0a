import { posix } from "node:path";
import type { IFileSystem } from "#just-bash";

const MAX_LINKS = 40;

/**
 * Where a change to `path` really lands. The in-memory disk follows links only when it reads, so a write
 * through one would miss its target, and with it every rule about that target.
 */
export async function landingPath(disk: IFileSystem, path: string, followsLast: boolean): Promise<string> {
  const ahead = path.split("/").filter(Boolean);
  let reached = "/";
  let links = 0;
  for (let name = ahead.shift(); name !== undefined; name = ahead.shift()) {
    const next = posix.join(reached, name);
    const found = await disk.lstat(next).catch(() => undefined);
    if (found?.isSymbolicLink && (followsLast || ahead.length > 0)) {
      if (++links > MAX_LINKS) throw new Error(`${path}: Too many levels of symbolic links`);
      const target = await disk.readlink(next);
      ahead.unshift(...target.split("/").filter(Boolean));
      if (target.startsWith("/")) reached = "/";
    } else if (found?.isFile && ahead.length > 0) throw new Error(`${path}: Not a directory`);
    else reached = next;
  }
  return reached;
}

/** Makes every folder above `path` a real one. The file tools know nothing of links, and may have written below one. */
export async function clearWayTo(disk: IFileSystem, path: string): Promise<void> {
  const folder = posix.dirname(path);
  if (folder === "/") return;
  await clearWayTo(disk, folder);
  const found = await disk.lstat(folder).catch(() => undefined);
  if (found && !found.isDirectory) await disk.rm(folder, { force: true });
}
