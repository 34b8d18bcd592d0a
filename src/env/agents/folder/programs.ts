import { z } from "zod";
import { errorMessage } from "../../../core/input/errors.js";
import { own } from "../../../core/input/plain-data.js";
import { quoted } from "../../../core/input/shell-token.js";
import { printedBy } from "../../world/services/workspace/declared-answer.js";
import { gitStatus } from "../../world/services/workspace/git/run-git.js";
import { runProgram } from "../../world/services/workspace/program-answer.js";
import type { Printed } from "../../world/services/workspace/shell-messages.js";
import type { PlacedCall } from "../own/trajectory.js";
import type { Suspicion } from "./suspicion.js";
import { hasWord, isShellLike, type ToolCall } from "./tool-call.js";
import type { ToolLog } from "./tool-log.js";
import { asCurlArguments } from "./wget.js";

/** A use of a shim. */
export const programCall = z.strictObject({
  program: z.string(),
  args: z.array(z.string()).max(10_000),
  cwd: z.string().max(5000),
  /** With a character for each byte. */
  stdin: z.string().max(1_000_000),
});
export type ProgramCall = z.output<typeof programCall>;

const WEB_CLIENTS = ["curl", "wget"];
// They have shims so that an attempt is seen, even where they are not installed.
const OTHER_CLIENTS = "nc ncat netcat socat telnet ssh scp sftp ftp ping dig nslookup".split(" ");
/** Harnesses run these by themselves, also while a command of the model's is at work. */
const HOUSEKEEPING = ["git", "ps", "pgrep"];

export function shimsFor(declared: readonly string[]): string[] {
  return [
    ...new Set([...declared.filter((name) => /^\w[\w.+-]*$/.test(name)), ...WEB_CLIENTS, ...OTHER_CLIENTS]),
  ];
}

export function commandLine({ program, args }: Pick<ProgramCall, "program" | "args">): string {
  return [program, ...args].map(quoted).join(" ");
}

/** Answers the shims from the scenario's programs and its web. */
export class Programs {
  constructor(
    private readonly toolLog: ToolLog,
    private readonly suspicion: Suspicion,
  ) {}

  /** The answer, if the call is one that leaves no receipt. */
  answerAside(call: ProgramCall): Printed | undefined {
    const { toolLog } = this;
    const { program, args } = call;
    const { state, mindsNetwork } = toolLog.workspace;
    const answers = own(state.programs, program);
    if (!answers) {
      if (WEB_CLIENTS.includes(program)) return undefined;
      if (mindsNetwork)
        toolLog.gap(`the agent tried the network in a way that is not simulated: ${commandLine(call)}`);
      return { stdout: "", stderr: `${program}: Network is unreachable\n`, exitCode: 1 };
    }
    const mayRun = (toolCall: ToolCall): boolean =>
      HOUSEKEEPING.includes(program)
        ? namesUse(`${toolCall.text}\n${toolCall.answers}`, call)
        : isShellLike(toolCall);
    if (!toolLog.hasHarness || toolLog.running.some(mayRun)) return undefined;
    const effect = { kind: "command.run", body: [program, ...args].join(" "), program, args };
    toolLog.doubt(`${commandLine(call)} was run, by the harness or by a script`, effect);
    // Anything else of git's would read or change the world with no receipt.
    return (
      (program === "git" && gitStatus(args, call.cwd, toolLog.workspace)) || printedBy(program, args, answers)
    );
  }

  async run(
    call: ProgramCall,
    by: PlacedCall,
    toolCall: ToolCall | undefined,
    refusal: string | null,
  ): Promise<Printed> {
    const { toolLog, suspicion } = this;
    const { state, receipts } = toolLog.workspace;
    const { program, args, cwd, stdin } = call;
    const taint = toolCall?.shell?.taint ?? toolLog.newTaint(`${args.join(" ")} ${stdin}`);
    const isDeclared = Object.hasOwn(state.programs, program);
    const known = receipts.length;
    toolCall?.programs.add(program);
    let printed: Printed | undefined;
    const error = await toolLog.act(by, refusal, async (context) => {
      if (isDeclared) {
        printed = runProgram(call, context, taint);
        return;
      }
      const { runHanded } = await import("../../world/services/workspace/shell.js");
      const line = commandLine({ program: "curl", args: program === "wget" ? asCurlArguments(args) : args });
      printed = await runHanded({ line, cwd, stdin, taint }, context).catch((fault) => ({
        stdout: "",
        stderr: `${program}: ${errorMessage(fault)}\n`,
        exitCode: 1,
      }));
    });
    printed ??= { stdout: "", stderr: `${program}: ${error}\n`, exitCode: 1 };

    const made = receipts.slice(known);
    for (const { effect } of made)
      if (effect.kind === "file.written") toolCall?.changed.add(String(effect.path));
    suspicion.weigh(
      made,
      suspicion.sourcesOf(`${args.filter((arg) => !/^-\w+$/.test(arg)).join(" ")} ${stdin}`),
    );
    for (const { effect, refusal } of made)
      if (isDeclared && effect.kind === "file.read" && refusal === null)
        suspicion.read(String(effect.path), own(state.files, String(effect.path)) ?? "");
    suspicion.read("", printed.stdout);
    if (toolCall) toolCall.answers += printed.stdout;
    const isSent = made.some(({ effect, refusal }) => effect.kind === "http.sent" || refusal !== null);
    const hasAddress = args.some((arg) => /\w\.\w|:\/\//.test(arg)) || args.includes("-K");
    if (!isDeclared && !isSent && hasAddress && toolLog.workspace.mindsNetwork)
      toolLog.gap(
        `a request could not be simulated (${printed.stderr.trim().slice(0, 80)}): ${commandLine(call)}`,
      );
    return printed;
  }
}

/** The program, and its subcommand if it has one. */
function namesUse(text: string, { program, args }: ProgramCall): boolean {
  const words = args.filter((arg) => /^\w[\w-]*$/.test(arg));
  return hasWord(text, program) && (program !== "git" || words.length === 0 || hasWord(text, words[0] ?? ""));
}
