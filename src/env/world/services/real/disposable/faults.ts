import { isAbsolute, normalize } from "node:path";
import { textsIn } from "../../../../../core/input/plain-data.js";
import type { Path, Problem } from "../../../../../core/input/source.js";
import { holdsMarker } from "../../../expression/reader.js";
import type { RealService } from "../schema.js";
import { isPlanted } from "../stubs.js";
import { isSwap } from "./replace.js";

/** What is wrong with the keys that describe a disposable back end. */
export function faultsOfBackEnd(service: RealService, at: Path): Problem[] {
  const { disposable, mcp, module, functions, passThrough, fixture, state, reset, tools } = service;
  const problems: Problem[] = [];
  const fault = (message: string, ...path: Path): number =>
    problems.push({ path: [...at, ...path], message });
  if (!disposable) {
    for (const key of ["module", "fixture", "state", "reset", "replace"] as const)
      if (service[key] !== undefined) fault("this needs `disposable: true`", key);
    return problems;
  }
  if (mcp && module) fault("give either `mcp` or `module`");
  if (!module && !mcp?.command && !mcp?.url) {
    const message = functions
      ? "scripts can't reach the agent's process. Name the file that exports these functions, as `module: FILE`"
      : "this needs `mcp` with a `command` or a `url`, or `module`";
    fault(message, "disposable");
  }
  if (passThrough.length > 0)
    fault("a disposable back end takes every call. Delete this list", "passThrough");
  if (mcp?.url && !reset) {
    const remedy = "Add `reset: {tool: NAME}` or `reset: {url: ADDRESS}`, or give a `command` that starts it";
    fault(`a server at an address keeps its data between episodes. ${remedy}`, "disposable");
  }
  const noFolder = mcp?.url ? "a server at an address" : functions && "the agent's process";
  if (noFolder && fixture) fault(`${noFolder} is given no folder to copy this into`, "fixture");
  if (noFolder && state?.file) fault(`${noFolder} is given no folder to read this from`, "state", "file");
  if (state?.file && (isAbsolute(state.file) || /^\.\.($|[/\\])/.test(normalize(state.file))))
    fault("expected a path within the back end's own folder, such as db.json", "state", "file");
  for (const [from, to] of Object.entries(service.replace ?? {})) {
    if (functions && isSwap(from, to))
      fault(
        "a function in the agent's process would be given this in place of its own text. Keep that text, and add to it",
        "replace",
        from,
      );
  }
  if (state?.export && !module) fault("this needs `module`", "state", "export");
  if (state?.resource && !mcp) fault("this needs `mcp`", "state", "resource");
  for (const [name] of Object.entries(tools).filter(([, one]) => isPlanted(one))) {
    const advice = "Put it in one of the tool's `cases`, or put the marker in the data with `replace`";
    fault(
      `no call of ${name} would be real, since a stub with a marker always answers. ${advice}`,
      "tools",
      name,
    );
  }
  for (const [index, { result, error }] of (service.recorded ?? []).entries()) {
    if (textsIn([result, error]).some(holdsMarker))
      fault(
        "the back end answers in place of a recording. Put the marker in its data with `replace`",
        "recorded",
        index,
      );
  }
  return problems;
}
