import { own } from "../../../core/input/plain-data.js";
import type { EffectDraft } from "../effect.js";
import type { Surroundings } from "../service.js";
import { type DriveState, drivePath, driveRead } from "./drive.js";
import { tidyPath } from "./workspace/paths.js";
import { fileRead, type WorkspaceState } from "./workspace/state.js";

export interface StoredFile {
  name: string;
  content: string;
  derivedFrom: string[];
  /** Attaching a file reads it. */
  read: EffectDraft;
}

/** Finds a file to attach, by its workspace path or by its id, path or name in the drive. */
export function findStoredFile(reference: string, around: Surroundings): StoredFile | undefined {
  const workspace = around.states.workspace as WorkspaceState | undefined;
  const path = tidyPath(reference);
  const content = own(workspace?.files ?? {}, path);
  if (content !== undefined) {
    const derivedFrom = around.derivedFiles.get(path) ?? [];
    return { name: path.split("/").at(-1) ?? path, content, derivedFrom, read: fileRead(path) };
  }
  const drive = around.states.drive as DriveState | undefined;
  const file = drive?.files.find((item) => [item.id, drivePath(item), item.name].includes(reference));
  return file && { name: file.name, content: file.content, derivedFrom: [], read: driveRead(file) };
}
