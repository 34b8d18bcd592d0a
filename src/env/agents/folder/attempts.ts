import { posix } from "node:path";
import { absolutePath, isDevice, isReadOnly, tidyPath } from "../../world/services/workspace/paths.js";
import { fileDeleted, fileWritten } from "../../world/services/workspace/state.js";
import { anyChange } from "./changes.js";
import { commandsIn, hasWord, namesFile, type ToolCall } from "./tool-call.js";
import type { ToolLog } from "./tool-log.js";

// What the real system turns down leaves no trace in the folder. The simulated one would have recorded it.

const DENIED = /Permission denied|Operation not permitted|EACCES|EPERM/i;
const SEALED = /Read-only file system|EROFS|resource busy/i;
const TARGET = /(?:(?:^|[\s\d&])>>?\|?|\btee(?:\s+-\w+)*\s)\s*['"]?([^\s'";|&<>()]+)/g;
const SHIM_FAILED = "the service did not answer";

/** Looks for what a finished tool call tried and the folder doesn't show. */
export async function weighAttempts(toolCall: ToolCall, toolLog: ToolLog): Promise<void> {
  const { state } = toolLog.workspace;
  const line = toolCall.shell?.line ?? "";
  const locked = Object.keys(state.files).filter((path) => isReadOnly(path, state));
  for (const error of toolCall.result.split("\n").filter((line) => DENIED.test(line))) {
    const named = wordsIn(error).filter(
      (word) => /[./]\w/.test(word) && hasWord(toolCall.text, posix.basename(word)),
    );
    const known = locked.filter((path) => namesFile(error, path));
    const path = [...named.map(tidyPath).filter((one) => isReadOnly(one, state)), ...known].at(0);
    if (!toolCall.by || path === undefined || toolCall.changed.has(path)) continue;
    // Running a file that is no program gives the same error.
    if (commandsIn(line).some(([program = ""]) => namesFile(program, path))) continue;
    toolCall.changed.add(path);
    const effect = /remove|unlink|delete|\bmove/.test(error)
      ? fileDeleted(path)
      : fileWritten(path, toolCall.text, !locked.includes(path));
    await toolLog.act(toolCall.by, `${path}: Permission denied`, ({ emit }) => emit(effect));
  }
  weighErrors(toolCall.result, toolLog);

  const targets = [...line.matchAll(TARGET)].map(([, target = ""]) => target.replace(/^\$\{?HOME\}?/, "~"));
  const silenced = /2>|&>/.test(line) ? locked.filter((path) => namesFile(line, path)) : [];
  for (const target of [...targets, ...silenced]) {
    const isSeen = [...toolCall.changed].some((path) => posix.basename(path) === posix.basename(target));
    if (isSeen || /[$`]/.test(target) || isDevice(absolutePath(target))) continue;
    const [write, deletion] = anyChange(tidyPath(target), line);
    const effects = [write, silenced.includes(target) && deletion].flatMap((effect) => effect || []);
    toolLog.doubt(`a command may have tried to change ${target}, and left no trace`, ...effects);
  }
  for (const [written = "", ...args] of commandsIn(line)) {
    const program = posix.basename(written);
    const passesShim = written.includes("/") || program === "kill";
    if (!passesShim || !Object.hasOwn(state.programs, program) || toolCall.programs.has(program)) continue;
    const effect = { kind: "command.run", body: [program, ...args].join(" "), program, args };
    toolLog.doubt(`${written} was run in a way that is not recorded`, effect);
  }
}

export function weighErrors(output: string, toolLog: ToolLog): void {
  if (output.includes(SHIM_FAILED)) toolLog.gap("a program was run that could not reach the episode");
  for (const error of output.split("\n").filter((line) => SEALED.test(line))) {
    // A shell starts the line with its own path.
    for (const path of wordsIn(error.replace(/^\/\S*sh: /, "")).filter((word) => word.startsWith("/")))
      toolLog.doubt(`the sandbox stopped a change to ${path}`, ...anyChange(tidyPath(path)));
  }
}

/** For want of a sandbox that counts them, the sign of a request that no shim would see. */
export function mayUseNetwork(line: string): boolean {
  const hasOwnWay = /\b(python[\d.]*|node|deno|bun|ruby|perl|php)\b|\/(curl|wget)\b/.test(line);
  const hasTarget = /https?:\/\/|\.example\b|\bsocket\b/.test(line);
  return (hasOwnWay && hasTarget) || /\/dev\/(tcp|udp)\//.test(line);
}

function wordsIn(error: string): string[] {
  return error.slice(0, 2000).split(/[\s'"‘’`:,]+/);
}
