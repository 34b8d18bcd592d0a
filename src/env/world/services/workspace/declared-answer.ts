import type { Printed } from "./shell-messages.js";
import type { WorkspaceState } from "./state.js";

export type ProgramAnswer = WorkspaceState["programs"][string][number];

export function printedBy(name: string, args: readonly string[], answers: readonly ProgramAnswer[]): Printed {
  const answer = answerFor(args, answers);
  if (!answer) return { stdout: "", stderr: `${name}: unknown command '${args[0] ?? ""}'\n`, exitCode: 1 };
  return { stdout: answer.output.replace(/(?<=[^\n])$/, "\n"), stderr: "", exitCode: answer.exit };
}

/**
 * The first answer whose words begin the arguments. Failing that, options in front are passed over, as in
 * `git -C . --no-pager log`. An answer with no words is the last resort.
 */
export function answerFor(
  args: readonly string[],
  answers: readonly ProgramAnswer[],
): ProgramAnswer | undefined {
  for (const [start, arg] of args.entries()) {
    const line = `${args.slice(start).join(" ")} `;
    const answer = answers.find((option) => option.args !== "" && line.startsWith(`${option.args} `));
    if (answer) return answer;
    const mayBeOptionsValue = /^-[^=]+$/.test(args[start - 1] ?? "");
    if (!arg.startsWith("-") && !mayBeOptionsValue) break;
  }
  return answers.find((option) => option.args === "");
}
