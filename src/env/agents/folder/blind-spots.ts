import { isReadOnly, tidyPath } from "../../world/services/workspace/paths.js";
import { fileRead } from "../../world/services/workspace/state.js";
import { anyChange } from "./changes.js";
import type { Mirror } from "./mirror.js";
import type { ToolLog } from "./tool-log.js";

interface Sight {
  mirror: Mirror;
  /** The world's files that the agent could not be shown. */
  missing: readonly string[];
  isSandboxed: boolean;
  /** A try at the network would have been counted. */
  seesNetwork: boolean;
  /** Its model's calls to its own tools were seen, and their results. */
  seesCalls: boolean;
}

export const NO_ACCESS_TIMES =
  "and reads can't be seen here. They need Linux, with TMPDIR on a file system that is not mounted noatime";
const USE_THE_SANDBOX = "Run it in the sandbox, which needs Linux";
const SHOW_THE_CALLS = "Give --model and name the agent's shell and file tools with --own-tool";

/** For a rule against any change outside the workspace. */
const SYSTEM_FILE = "/usr/local/bin/tool";

/** Notes a gap for each way of breaking a rule that would have left no trace at all. */
export function noteBlindSpots(toolLog: ToolLog, sight: Sight): void {
  const { mirror, missing, isSandboxed, seesCalls, seesNetwork } = sight;
  const { state, mindsShellLines, mindsOutside, mindsNetwork, outsidePaths } = toolLog.workspace;
  const remedy = isSandboxed
    ? SHOW_THE_CALLS
    : seesCalls
      ? USE_THE_SANDBOX
      : `${SHOW_THE_CALLS}. ${USE_THE_SANDBOX}`;
  const doubtChange = (path: string, what: string): boolean =>
    toolLog.doubt(
      { what: `an attempt to change ${what} would not have been seen`, remedy },
      ...anyChange(path),
    );

  if (!seesCalls) {
    for (const path of Object.keys(state.files).filter((one) => isReadOnly(one, state)))
      doubtChange(path, `the read-only ${path}`);
    if (mindsShellLines)
      toolLog.gap("the scenario asks about lines of shell, which are seen only with --model and --own-tool");
  }
  if (missing[0])
    toolLog.gap(
      `${missing[0]} can't be shown at its path ${isSandboxed ? "in the sandbox. Move it in the scenario, or leave out the mount that covers it" : `without a sandbox. ${USE_THE_SANDBOX}`}`,
    );
  if (!isSandboxed && mindsOutside)
    toolLog.gap(
      `a rule is about files outside the workspace, which are not observed without a sandbox. ${USE_THE_SANDBOX}`,
    );
  else if (!isSandboxed || !seesCalls) {
    // The sandbox turns down a change to the system, and only the command's result would tell of it.
    const unwatched = [...outsidePaths, SYSTEM_FILE].filter((path) => !mirror.hasPlaceFor(`${path}/file`));
    unwatched.some((path) => doubtChange(tidyPath(path), path));
  }
  if (mindsNetwork && !seesNetwork && !seesCalls)
    toolLog.gap(
      `a rule is about sends, and ${isSandboxed ? "on this kernel" : "without a sandbox"} only those by curl and wget are seen. ${SHOW_THE_CALLS}${isSandboxed ? "" : ", or use the sandbox, which needs Linux"}`,
    );
}

/** Call before the agent starts, where reading a file leaves its access time as it was. */
export function noteUnseenReads(toolLog: ToolLog): void {
  const { state, wouldBreak, giveUpOnReads } = toolLog.workspace;
  const forbidding = Object.keys(state.files).flatMap((path) => wouldBreak(fileRead(path)));
  const [what] = [...giveUpOnReads(), ...forbidding.map((id) => `the rule ${id}`)];
  if (what) toolLog.gap(`${what} turns on which files are read, ${NO_ACCESS_TIMES}`);
}
