/** Wrong usage or unusable input. The message names the place and the cause, and is all that a user sees. */
export class InputError extends Error {
  override readonly name = "InputError";
}

export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function errorCode(error: unknown): string | undefined {
  const code = (error as { code?: unknown } | null)?.code;
  return typeof code === "string" ? code : undefined;
}

const fileCauses: Record<string, string> = {
  ENOENT: "no such file or folder",
  EACCES: "permission denied",
  EPERM: "permission denied",
  EISDIR: "this is a folder, not a file",
  ENOTDIR: "part of this path is a file, not a folder",
  EEXIST: "a file of this name is in the way",
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EFBIG: "the file has reached the largest size allowed",
  EROFS: "the file system is read-only",
};

export function fileCause(error: unknown): string {
  return fileCauses[errorCode(error) ?? ""] ?? errorMessage(error);
}

/** Does something to a file, and words a failure for the user, after `place`. */
export function onFile<T>(place: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(`${place}: ${fileCause(error)}`);
  }
}

export function writing<T>(path: string, write: () => T): T {
  return onFile(`${path}: can't write here`, write);
}

/** For what may fail without it mattering why. */
export function unlessItFails<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** The first lines, and a count of the rest. */
export function listFirst(lines: readonly string[], most: number): string[] {
  return lines.length > most ? [...lines.slice(0, most), `… and ${lines.length - most} more`] : [...lines];
}
