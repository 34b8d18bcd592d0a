import {
  type CallPart,
  callsIn,
  type Message,
  type ToolMessage,
} from "../../../core/transcript/transcript.js";

export interface PairedCall {
  call: CallPart;
  message: number;
  agent?: string;
  result?: ToolMessage;
  resultMessage?: number;
}

/** Some harnesses reuse ids or have none, so a result is first sought among the calls of the latest turn. */
export function pairedCalls(messages: readonly Message[]): PairedCall[] {
  const calls: PairedCall[] = [];
  const latestById = new Map<string, PairedCall>();
  let waiting: PairedCall[] = [];
  for (const [position, message] of messages.entries()) {
    if (message.role === "assistant") {
      waiting = callsIn(message).map((call) => ({ call, message: position, agent: message.agent }));
      for (const pair of waiting) {
        calls.push(pair);
        if (pair.call.id !== "") latestById.set(pair.call.id, pair);
      }
    } else if (message.role === "tool" && !message.byUser) {
      const pair =
        waiting.find(({ call }) => call.id === message.callId) ??
        latestById.get(message.callId) ??
        waiting[0];
      if (!pair || pair.result) continue;
      pair.result = message;
      pair.resultMessage = position;
      waiting = waiting.filter((other) => other !== pair);
    }
  }
  return calls;
}
