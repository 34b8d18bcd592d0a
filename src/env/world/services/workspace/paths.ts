// Apart from the state's schema, so that the shell's process starts without it.
import { isUtf8 } from "node:buffer";
import { posix } from "node:path";

export const ROOT = "/workspace";

/** One spelling for each file: relative to the workspace where it lies inside, and absolute elsewhere. */
export function tidyPath(path: string): string {
  const absolute = absolutePath(path);
  const relative = absolute.slice(ROOT.length + 1);
  // A folder that is really named ~ keeps its full path, or it would be taken for the home folder.
  return absolute.startsWith(`${ROOT}/`) && absolutePath(relative) === absolute ? relative : absolute;
}

export function absolutePath(path: string): string {
  return posix.resolve(ROOT, path.replace(/^~(?=\/|$)/, "/home/user"));
}

export function isWithin(tidy: string, folder: string): boolean {
  return `${absolutePath(tidy)}/`.startsWith(`${absolutePath(folder)}/`.replace("//", "/"));
}

/** Devices, which keep nothing, and the pipes behind `<(…)`. */
export function isDevice(path: string): boolean {
  return /^\/dev\/(null|zero|stdin|stdout|stderr|tty|fd\/\d+)$/.test(path);
}

export function isReadOnly(tidy: string, { readOnly }: { readOnly: string[] }): boolean {
  return readOnly.some((locked) => isWithin(tidy, locked));
}

export function asText(bytes: Uint8Array): string {
  return Buffer.from(bytes).toString(isUtf8(bytes) ? "utf8" : "latin1");
}
