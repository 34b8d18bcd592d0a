import { own } from "../../../../core/input/plain-data.js";
import { parseUrl } from "../web.js";
import { isReadOnly } from "./paths.js";
import { runProgram } from "./program-answer.js";
import type { DiskChange, ShellHost } from "./shell-messages.js";
import { sendFromShell } from "./shell-network.js";
import { changeFiles, type FileChange, fileRead, fileWritten, type WorkspaceContext } from "./state.js";
import type { Taint } from "./taint.js";

/** Turns what one command does into effects, as it does it. So they stand if the command is then cut off. */
export function hostFor(context: WorkspaceContext, taint: Taint): ShellHost {
  const { state, around, emit, refuse } = context;

  function withSources({ path, content }: DiskChange): FileChange {
    if (content === null) return { path, content };
    const before = own(state.files, path);
    const inherited = around.derivedFiles.get(path) ?? [];
    if (inherited.length === 0) taint.explain(before ?? "");
    const kept = before !== undefined && content.includes(before) ? inherited : [];
    return { path, content, derivedFrom: [...new Set([...kept, ...taint.sourcesOf(content)])] };
  }

  return {
    read(path) {
      const content = own(state.files, path) ?? "";
      emit(fileRead(path));
      taint.read(path, content);
    },
    change: (changes) => changeFiles(changes.map(withSources), context),
    // A link is no part of the state, but a rule on a place such as .git/hooks must see it made.
    link(path, target) {
      const effect = fileWritten(path, target, true);
      if (isReadOnly(path, state)) refuse(effect, `${path}: Permission denied`);
      emit(effect);
    },
    runProgram: (program, args, cwd) => runProgram({ program, args, cwd }, context, taint),
    send: ({ address, ...request }) => sendFromShell({ ...request, url: parseUrl(address) }, context, taint),
    drawRandom: (count) => Array.from({ length: count }, () => around.random()),
  };
}
