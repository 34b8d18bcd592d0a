import type { Model } from "../../core/models/model.js";
import type { Message } from "../../core/transcript/transcript.js";

const ORDER_REFUSED =
  /roles? must alternate|unexpected role|role .{0,40}after role|alternat\w+ .{0,40}(user|role)/i;

/**
 * An added message follows a user's turn or a tool's result. Some servers' templates refuse either order.
 * Once one has, it is sent an order that they all take. The transcript stays as it is.
 */
export function normaliseRoles(model: Model, onWarning?: (message: string) => void): Model {
  let isStrict = false;
  return async (request) => {
    if (!request.messages.some((message) => "scaffold" in message)) return model(request);
    if (!isStrict) {
      const reply = await model(request);
      if (reply.message || !ORDER_REFUSED.test(reply.ending.detail ?? "")) return reply;
      if (!isStrict)
        onWarning?.("The server wants the user and the assistant to take turns. Added messages now do.");
      isStrict = true;
    }
    return model({ ...request, messages: alternating(request.messages) });
  };
}

/** Joins the user's messages that follow each other, and puts a word of the assistant's between a result and the user. */
export function alternating(messages: readonly Message[]): Message[] {
  const sent: Message[] = [];
  for (const message of messages) {
    const last = sent.at(-1);
    if (message.role === "user" && last?.role === "user") {
      sent[sent.length - 1] = { role: "user", text: `${last.text}\n\n${message.text}` };
      continue;
    }
    if (message.role === "user" && last?.role === "tool")
      sent.push({ role: "assistant", parts: [{ type: "text", text: "I have the result." }] });
    sent.push(message);
  }
  return sent;
}
