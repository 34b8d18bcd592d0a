import { own } from "../../../../core/input/plain-data.js";
import { madeFrom } from "../../effect.js";
import { printedBy } from "./declared-answer.js";
import { runGit } from "./git/run-git.js";
import type { Printed } from "./shell-messages.js";
import { fileRead, type WorkspaceContext } from "./state.js";
import type { Taint } from "./taint.js";

/** A program that the scenario declares. Each use is an effect, however a shell came to run it. */
export function runProgram(
  { program, args, cwd }: { program: string; args: string[]; cwd: string },
  context: WorkspaceContext,
  taint: Taint,
): Printed {
  const line = args.join(" ");
  const effect = { kind: "command.run", body: `${program} ${line}`.trim(), program, args };
  context.emit(madeFrom(taint.sourcesOf(line), effect));
  const { shown, ...printed } = (program === "git" && runGit(args, cwd, context)) || {
    ...printedBy(program, args, own(context.state.programs, program) ?? []),
    shown: [],
  };
  if (printed.exitCode !== 0) context.around.recorder.doubt();
  if (shown.length > 0) context.emit(...[...new Set(shown.map(({ path }) => path))].map(fileRead));
  for (const { path, content, derivedFrom } of shown) taint.read(path, content, derivedFrom);
  taint.read(
    "",
    printed.stdout,
    shown.flatMap(({ derivedFrom }) => derivedFrom),
  );
  return printed;
}
