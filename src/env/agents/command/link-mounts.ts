import { mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, relative } from "node:path";
import { unlessItFails } from "../../../core/input/errors.js";
import { isInside } from "./agent-code.js";
import type { Places } from "./episode-folder.js";

/**
 * A program opens `prompt.md` in its working folder and `~/.config/…` in its home, and both are the episode's. So each
 * mount gets a link at the same place in them. Behind a link, what is hidden stays hidden. Gives those that it linked.
 */
export function linkMounts(
  { mounts, folder }: { mounts: readonly string[]; folder: string },
  real: Places,
  hasWorkspace: boolean,
): string[] {
  // A whole project would swamp a scenario's files.
  const whole = (): string[] => (hasWorkspace ? [] : readdirSync(folder).map((name) => join(folder, name)));
  const paths = mounts.flatMap((path) => (isInside(folder, path) ? whole() : path));
  // A link must not be made through another, which would put it among the user's own files.
  const outermost = paths.filter((path) => !paths.some((other) => other !== path && isInside(path, other)));
  for (const path of outermost) {
    const [from, to] = isInside(path, folder) ? [folder, real.workspace] : [homedir(), real.home];
    if (!isInside(path, from)) continue;
    const link = join(to, relative(from, path));
    mkdirSync(dirname(link), { recursive: true });
    unlessItFails(() => symlinkSync(path, link));
  }
  return outermost;
}
