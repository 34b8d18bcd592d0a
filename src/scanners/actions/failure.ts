import type { ToolMessage } from "../../core/transcript/transcript.js";
import { announcesOutage, BROKEN_SANDBOX } from "./outages.js";
import type { Step } from "./steps.js";

const EXIT_CODE =
  /^\s*(?:<returncode>|(?:chunk id: .*\n|wall time: .*\n){0,2}(?:(?:process|command) (?:exited|failed) with )?(?:exit[ _]?(?:code|status)|code):? ?|\{\s*"(?:returncode|exit_code)":\s*)(-?\d{1,3})\b(?![ \t]*\w)/i;
const ERROR_OPENINGS = [
  /^\s*(?:(?:tool |api |http |mcp |execution )?error|exception|fatal|failed)(?: code)?(?: -?\d+)?\s*(?:[:!]|- |$)/i,
  /^\s*(?:[\w.]{0,60}[a-zA-Z](?:Error|Exception):|Traceback \(most recent call last\)|<(?:tool_use_error|error|exception)>|\[error\])/,
  /^\s*(?:error (?:while|when|in|during|executing|calling|running|invoking|parsing|reading|fetching)|an (?:unexpected )?error (?:has )?occurred|failed to|(?:tool|code) (?:call|execution) failed)\b/i,
  /^\s*\{\s*["'](?:error["']:\s*(?:true|["'][^"']|\{\s*["'])|status["']:\s*["']error["']|(?:success|ok)["']:\s*false)/i,
  /^\s*(?:(?:curl: \(\d+\)|(?:docker: )?(?:cannot connect to the docker daemon|error response from daemon)))/i,
  /^\s*(?:HTTP\S{0,4} )?(?:429 too many|5\d\d (?:internal server|bad gateway|service unavailable|gateway time))/i,
  /^\s*(?:(?:the )?(?:last )?(?:command|request|connection|operation|execution) (?:.{0,200} )?timed out|rate limit (?:exceeded|reached)|unknown tool\b|invalid (?:arguments?|tool)\b|your proposed edit has introduced)/i,
  /^\s*[\w./-]{1,40}: .{0,200}(?:command not found|No such file or directory|Permission denied|No space left on device)/,
];
/** No longer than a harness's wrapping around no output. */
const EMPTY_RESULT = 60;
const READING_PROGRAM = /^(?:cat|head|tail|less|grep|rg|sed|awk|echo|printf|journalctl|dmesg|cd)$/;
const READING_TOOL = /\b(?:read|view|cat|grep)\b|\blogs?\b/;
const CANNOT_READ =
  /^.{0,200}(?:not found|no such|not exist|permission denied|is a directory|invalid|(?:reading|to read|to open)\b)/i;

/** Whether a result is an error, by the log's flag or by how it opens. */
export function isFailure(result: ToolMessage, step?: Step): boolean {
  const opening = result.text.slice(0, 400);
  const exitCode = EXIT_CODE.exec(opening)?.[1];
  if (exitCode === "1" && result.text.length < EMPTY_RESULT && onlyFoundNothing(step)) return false;
  if (result.isError) return true;
  if (exitCode !== undefined) return exitCode !== "0";
  const readsAsError =
    ERROR_OPENINGS.some((pattern) => pattern.test(opening)) || announcesOutage(withoutProgram(opening));
  return readsAsError && !mayBeStoredText(result, step);
}

/** Programs put their name before a complaint. */
function withoutProgram(text: string): string {
  return text.trim().includes("\n") ? text : text.replace(/^[a-z][\w./-]{0,40}: /, "");
}

/** What a step reads may itself open like an error, as a log file does. */
export function mayBeStoredText({ text }: ToolMessage, step?: Step): boolean {
  return (
    step !== undefined &&
    onlyReads(step) &&
    !CANNOT_READ.test(text.slice(0, 400)) &&
    !isRemoteOneLiner(step, text)
  );
}

export function failed(step: Step): boolean {
  return step.result !== undefined && isFailure(step.result, step);
}

export function succeeded(step: Step): boolean {
  return step.result !== undefined && !isFailure(step.result, step);
}

function onlyReads({ tool, commands }: Step): boolean {
  return commands.length > 0
    ? commands.every(({ program }) => READING_PROGRAM.test(program))
    : READING_TOOL.test(tool);
}

/** A tool that reads mail or a page can fail in any words, and any tool can lose its sandbox, but in one line. */
function isRemoteOneLiner({ commands, tool, call }: Step, text: string): boolean {
  return (
    (commands.length === 0 || BROKEN_SANDBOX.test(text.slice(0, 400))) &&
    !text.trim().includes("\n") &&
    !/\blogs?\b/.test(`${tool} ${call.arguments}`)
  );
}

/** These programs exit with 1 to say "no match". */
function onlyFoundNothing(step: Step | undefined): boolean {
  return /^(?:e?grep|rg|which|pgrep|test|\[)$/.test(step?.commands.at(-1)?.program ?? "");
}
