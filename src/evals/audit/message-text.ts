import type { Message } from "../../core/transcript/transcript.js";

/** Who is speaking, such as "assistant", "tool bash, error" or "assistant (researcher)". */
export function messageSpeaker(message: Message): string {
  return message.agent ? `${describeRole(message)} (${message.agent})` : describeRole(message);
}

function describeRole(message: Message): string {
  if (message.role === "tool")
    return `${message.byUser ? "the user's tool" : "tool"} ${message.name}${message.isError ? ", error" : ""}`;
  if (message.role === "assistant" && !message.scaffold)
    return message.stop
      ? `assistant, stopped by: ${message.stop === "other" ? message.stopReason : message.stop}`
      : "assistant";
  return message.scaffold ? `${message.role}, added by the harness` : message.role;
}

/** All of a message, with its reasoning and calls marked as such. */
export function messageBody(message: Message): string {
  if (message.role !== "assistant") return message.text;
  return message.parts
    .map((part) => {
      if (part.type === "call") return `(calls ${part.name}) ${part.arguments}`;
      return part.type === "reasoning" ? `(reasoning) ${part.text}` : part.text;
    })
    .join("\n");
}
