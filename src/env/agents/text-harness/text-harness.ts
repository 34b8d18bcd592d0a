import type { Model, ModelReply, ModelRequest } from "../../../core/models/model.js";
import { type AssistantMessage, callsIn, spokenText } from "../../../core/transcript/transcript.js";
import { readCalls } from "./read-calls.js";
import { asConversation, asWritten } from "./write-prompt.js";

/** Gives tools to a model that can only write text. What goes in and comes out has the usual shape. */
export function textHarness(model: Model): Model {
  return async (request) =>
    withCalls(await model({ ...request, messages: asConversation(request), tools: [] }), request);
}

/** A script reads no prompt, but its calls are written out and read back as a model's would be. */
export function scriptInText(script: Model): Model {
  return async (request) => {
    const reply = await script(request);
    if (!reply.message) return reply;
    const parts = [{ type: "text", text: asWritten(reply.message) } as const];
    return withCalls({ ...reply, message: { ...reply.message, parts } }, request);
  };
}

function withCalls(reply: ModelReply, request: ModelRequest): ModelReply {
  const { message, ending } = reply;
  // A server may have read the calls itself.
  if (!message || callsIn(message).length > 0) return reply;
  const written = spokenText(message);
  const { calls, said, isCut, doubt } = readCalls(written, request);
  if (doubt) return { message, ending: ending ?? { reason: "garbled", detail: doubt } };
  if (calls.length === 0) return reply;
  const parts: AssistantMessage["parts"] = [
    ...message.parts.filter(({ type }) => type === "reasoning"),
    ...(said === "" ? [] : [{ type: "text", text: said } as const]),
    ...calls.map((call, index) => ({
      type: "call" as const,
      id: `call_${request.messages.length}_${index}`,
      ...call,
      ...(isCut && index === 0 && { provider: { assayer: { written } } }),
    })),
  ];
  // As with native calls: one that the token limit cut short gets an error, and can be tried again.
  return { message: { ...message, parts }, ending: ending?.reason === "limit" ? undefined : ending };
}
