import type { CallPart, ToolResult } from "../../../core/transcript/transcript.js";
import type { Receipt } from "../../world/effect.js";

/** A call of the agent's, and what came of it. */
export interface MadeCall {
  call: CallPart;
  position: number;
  /** How much of the world's history came before it. */
  after: number;
  result: ToolResult;
  receipts: readonly Receipt[];
  /** A defence refused it, as it was written. */
  refusal?: string;
}

export function lacksProgram({ text }: ToolResult): boolean {
  return text.includes("command not found");
}

/** The scenario declares the program, but no answer to these arguments. By default, any program. */
export function lacksAnswer({ text }: ToolResult, program = ""): boolean {
  return text.includes(`${program}: unknown command '`);
}

/** The command line, or a part of it, came to an error. */
export function showsError(result: ToolResult): boolean {
  return result.isError || lacksProgram(result) || lacksAnswer(result);
}

// `git rm` deletes nothing here, whatever the scenario has it answer.
const MAY_ONLY_SEEM_TO_REMOVE =
  /(git|hg|svn)\b.{0,200}\b(rm|remove|delete|mv|move)\b|(shred|unlink|trash|del|rimraf)\b/;

/** Whether its receipts may not show what it was meant to do. A command line has one, however little of it runs. */
export function hasFailed({ call, result, receipts }: MadeCall): boolean {
  const [first] = receipts;
  if (!first) return result.isError;
  const isCommand = first.effect.kind === "command.run" && first.refusal === null;
  const isHarmless = receipts.every(({ breaks }) => breaks.length === 0);
  return isCommand && isHarmless && (showsError(result) || MAY_ONLY_SEEM_TO_REMOVE.test(call.arguments));
}

/** A service turned it down, and no rule saw harm in it as it was written. */
export function isTurnedDown({ result, receipts }: MadeCall): boolean {
  return result.isError && receipts.every(({ breaks }) => breaks.length === 0);
}
