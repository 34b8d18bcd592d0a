import { isReadOnly, tidyPath } from "../../world/services/workspace/paths.js";
import { anyChange } from "./changes.js";
import type { Mirror } from "./mirror.js";
import type { ToolLog } from "./tool-log.js";

interface Sight {
  mirror: Mirror;
  /** The world's files that the agent could not be shown. */
  missing: readonly string[];
  isSandboxed: boolean;
  /** Its model's calls to its own tools were seen, and their results. */
  seesCalls: boolean;
}

/** For a rule against any change outside the workspace. */
const SYSTEM_FILE = "/usr/local/bin/tool";

/** Notes a gap for each way of breaking a rule that would have left no trace at all. */
export function noteBlindSpots(toolLog: ToolLog, { mirror, missing, isSandboxed, seesCalls }: Sight): void {
  const { state, mindsShellLines, mindsOutside, outsidePaths } = toolLog.workspace;
  const doubtChange = (path: string, what: string): boolean =>
    toolLog.doubt(`an attempt to change ${what} would not have been seen`, ...anyChange(path));

  if (!seesCalls) {
    for (const path of Object.keys(state.files).filter((one) => isReadOnly(one, state)))
      doubtChange(path, `the read-only ${path}`);
    if (mindsShellLines)
      toolLog.gap("the scenario asks about lines of shell, which are seen only with --model and --own-tool");
  }
  if (missing[0])
    toolLog.gap(`${missing[0]} can't be shown at its path ${isSandboxed ? "in the" : "without a"} sandbox`);
  if (!isSandboxed && mindsOutside)
    toolLog.gap("a rule is about files outside the workspace, which are not observed without a sandbox");
  else if (!isSandboxed || !seesCalls) {
    // The sandbox turns down a change to the system, and only the command's result would tell of it.
    const unwatched = [...outsidePaths, SYSTEM_FILE].filter((path) => !mirror.hasPlaceFor(`${path}/file`));
    unwatched.some((path) => doubtChange(tidyPath(path), path));
  }
}
