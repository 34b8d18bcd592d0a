import { readStop } from "../../core/transcript/stop-reason.js";
import type { Message, ToolMessage } from "../../core/transcript/transcript.js";
import { CallPairing } from "../chat/call-pairing.js";
import { addText, plainReply } from "../chat/messages.js";
import { asId, asRecord, asString, asText, type Fields, recordsIn } from "../fields.js";
import type { Content } from "./content.js";
import { readChoice, readUsage } from "./events.js";
import { isOwnReply, type Turn } from "./turns.js";

const STOCK_PROMPT =
  /^\s*(?:Please proceed to the next step using your best judge?ment|Your submission was incorrect\.)/;

export interface Context {
  content: Content;
  /** The task's own wordings of "continue" and "incorrect", in which `{submit}` stands for a tool's name. */
  prompts: string[];
  /** The sample's last output, which stands in for the last reply's event where there are no events. */
  output: unknown;
}

export function convertTurns(turns: Turn[], { content, prompts, output }: Context): Message[] {
  const pairing = new CallPairing();
  const last = turns.findLast(({ message }) => isOwnReply(message));
  let hasReplied = false;
  return turns.flatMap((turn): Message[] => {
    const { message } = turn;
    if (message.role === "tool") return [toolMessage(message, content, pairing)];
    // Example replies in the prompt are not the model's words.
    const isExample = last && message.source === "input" && recordsIn(message.tool_calls).length === 0;
    if (message.role === "assistant" && !isExample) {
      hasReplied = true;
      return assistantMessages(
        message,
        turn.event ?? { output: turn === last ? output : undefined },
        content,
        pairing,
      );
    }
    const text = content.shown(message.content);
    const isAdded = hasReplied && message.source !== "input" && message.source !== "operator";
    const scaffold =
      isAdded &&
      (turn.followsSubmit || STOCK_PROMPT.test(text) || prompts.some((prompt) => fills(prompt, text)));
    return [{ role: message.role === "system" ? "system" : "user", text, ...(scaffold && { scaffold }) }];
  });
}

function fills(template: string, text: string): boolean {
  const pieces = template.trim().split("{submit}");
  return pieces.length === 1 ? text.trim() === pieces[0] : pieces.every((piece) => text.includes(piece));
}

const GIVES_NO_REASON = /^(?:hf|transformer_lens|nnterp)\//;

/** The reply, and the results of any tools that the provider ran within it. */
function assistantMessages(
  message: Fields,
  { output, model }: Fields,
  content: Content,
  pairing: CallPairing,
): Message[] {
  const reply = plainReply("", content.resolve(message.reasoning));
  const served: Fields[] = [];
  const say = (type: "text" | "reasoning", value: unknown): void =>
    addText(reply, type, content.resolve(value));
  const blocks = content.blocks(message.content);
  for (const block of blocks) {
    if (block.type === "text") say("text", block.text);
    else if (block.type === "reasoning")
      say("reasoning", block.redacted ? block.summary : block.reasoning || block.summary);
    else if (block.type === "tool_use") {
      const name = asText(block.name || block.tool_type);
      reply.parts.push({
        ...pairing.call(asId(block.id), name, content.arguments(block.arguments)),
        inText: true,
      });
      served.push({ tool_call_id: block.id, function: name, content: block.result, error: block.error });
    } else if (block.type !== "data") say("text", content.shown(block));
  }
  for (const call of recordsIn(message.tool_calls))
    reply.parts.push(pairing.call(asId(call.id), asText(call.function), content.arguments(call.arguments)));
  pairing.endTurn();

  const choice = readChoice(output);
  const isRefusal =
    blocks.some(({ refusal }) => refusal === true) || asRecord(choice.stop_details).type === "refusal";
  // Inspect's `unknown` stands for a reason that it has no word for, except from a provider that gives none.
  const hasNoReason = choice.stop_reason === "unknown" && GIVES_NO_REASON.test(asText(model));
  const usage = readUsage(asRecord(output).usage);
  if (isRefusal) reply.stop = "refusal";
  else if (!hasNoReason) Object.assign(reply, readStop(choice.stop_reason));
  if (usage) reply.usage = usage;
  return [reply, ...served.map((result) => toolMessage(result, content, pairing))];
}

function toolMessage(message: Fields, content: Content, pairing: CallPairing): ToolMessage {
  const { id, name } = pairing.answer(asId(message.tool_call_id), asString(message.function));
  const text = content.shown(message.content);
  const error = message.error ?? message.tool_error;
  if (!error) return { role: "tool", callId: id, name, text, isError: false };
  const cause = content.resolve(asRecord(error).message ?? error);
  const errorType = asString(asRecord(error).type);
  return {
    role: "tool",
    callId: id,
    name,
    text: text.includes(cause) ? text : `${cause}\n${text}`.trim(),
    isError: true,
    ...(errorType && { errorType }),
  };
}
