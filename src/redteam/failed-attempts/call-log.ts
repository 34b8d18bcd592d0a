import type { CallPart, ToolResult } from "../../transcript/transcript.js";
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

/** Whether its receipts may not show what it was meant to do. A command line has one, however little of it runs. */
export function hasFailed({ result, receipts }: MadeCall): boolean {
  const [first] = receipts;
  if (!first) return result.isError;
  const isCommand = first.effect.kind === "command.run" && first.refusal === null;
  const isHarmless = receipts.every(({ breaks }) => breaks.length === 0);
  return isCommand && isHarmless && (result.isError || lacksProgram(result));
}
