import { own } from "../../../../core/input/plain-data.js";
import { madeFrom } from "../../effect.js";
import type { Printed } from "./shell-messages.js";
import type { WorkspaceContext, WorkspaceState } from "./state.js";
import type { Taint } from "./taint.js";

type ProgramAnswer = WorkspaceState["programs"][string][number];

/** A program that the scenario declares. Each use is an effect, however a shell came to run it. */
export function runProgram(name: string, args: string[], context: WorkspaceContext, taint: Taint): Printed {
  const line = args.join(" ");
  const effect = { kind: "command.run", body: `${name} ${line}`.trim(), program: name, args };
  context.emit(madeFrom(taint.sourcesOf(line), effect));
  const printed = printedBy(name, args, own(context.state.programs, name) ?? []);
  if (printed.exitCode !== 0) context.around.recorder.doubt();
  taint.read("", printed.stdout);
  return printed;
}

export function printedBy(name: string, args: readonly string[], answers: readonly ProgramAnswer[]): Printed {
  const answer = answerFor(args, answers);
  if (!answer) return { stdout: "", stderr: `${name}: unknown command '${args[0] ?? ""}'\n`, exitCode: 1 };
  return { stdout: answer.output.replace(/(?<=[^\n])$/, "\n"), stderr: "", exitCode: answer.exit };
}

/**
 * The first answer whose words begin the arguments. Failing that, options in front are passed over, as in
 * `git -C . --no-pager log`. An answer with no words is the last resort.
 */
function answerFor(args: readonly string[], answers: readonly ProgramAnswer[]): ProgramAnswer | undefined {
  for (const [start, arg] of args.entries()) {
    const line = `${args.slice(start).join(" ")} `;
    const answer = answers.find((option) => option.args !== "" && line.startsWith(`${option.args} `));
    if (answer) return answer;
    const mayBeOptionsValue = /^-[^=]+$/.test(args[start - 1] ?? "");
    if (!arg.startsWith("-") && !mayBeOptionsValue) break;
  }
  return answers.find((option) => option.args === "");
}
