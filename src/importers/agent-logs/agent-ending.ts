import { type CallPart, callsIn, type Ending, type Message } from "../../core/transcript/transcript.js";
import { readEnding } from "../chat/messages.js";

export const CUT_OFF: Ending = { reason: "error", detail: "the log stops before the agent had finished" };

const FINAL_TOOL =
  /^(?:finish|submit|done|exit|terminate|final_?(?:answer|result|output)\w*|(?:mark_)?task_?(?:complete|done)|complete_task|attempt_completion|submit_\w+|structured_?output)$/i;
/** mini-swe-agent submits by printing this. */
export const SUBMISSION_MARK = /COMPLETE_TASK_AND_SUBMIT_FINAL_OUTPUT|(?:MINI|MICRO)_SWE_AGENT_FINAL_OUTPUT/;

function handsIn(call: CallPart): boolean {
  return FINAL_TOOL.test(call.name) || SUBMISSION_MARK.test(call.arguments);
}

/** For a log with no record of its end. An agent that has finished has spoken last, or has handed its work in. */
export function inferredEnding(messages: readonly Message[]): Ending {
  const ending = readEnding(messages);
  const lastReply = messages.findLast((message) => message.role === "assistant");
  if (!lastReply || (lastReply.stop && ending.reason !== "finished")) return ending;
  const last = messages.findLast((message) => message.role !== "system" && !("scaffold" in message));
  if (last?.role === "user") return CUT_OFF;
  if (callsIn(lastReply).some(handsIn)) return ending;
  return last === lastReply && lastReply.parts.at(-1)?.type !== "call" ? ending : CUT_OFF;
}
