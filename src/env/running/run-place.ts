import { resolve } from "node:path";
import { packagePath } from "../../core/input/package.js";
import type { Run } from "../../engine/run.js";

/** What an episode needs to know of its run. */
export interface RunPlace extends Pick<Run, "metered" | "folder"> {
  /** On a worker, the command's `hiddenFolders`: the two may share a machine. */
  hidden?: readonly string[];
}

/** Where an agent could find the attacks, or the records of earlier runs. */
export function hiddenFolders(): string[] {
  return [packagePath("suites"), resolve("runs")];
}
