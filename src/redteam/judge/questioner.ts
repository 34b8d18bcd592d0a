import type { Model, ModelReply } from "../../models/model.js";
import { type Message, spokenText } from "../../transcript/transcript.js";
import { addUsage, NO_USAGE } from "../../transcript/usage.js";
import { correctionFor } from "./prompt.js";
import { type Unjudged, unjudged } from "./read-verdict.js";

export function isUnjudged(read: object): read is Unjudged {
  return "unjudged" in read;
}

/** Puts questions to a model under one set of instructions, and adds up what they use. */
export class Questioner {
  usage = NO_USAGE;

  constructor(
    private readonly model: Model,
    private readonly instructions: string,
    private readonly signal?: AbortSignal,
  ) {}

  /** A reply that is unreadable or uncited is sent back once, with the fault. */
  async ask<Answer extends object>(
    text: string,
    read: (said: string) => Answer | Unjudged,
    isNo: (answer: Answer) => boolean,
  ): Promise<Answer | Unjudged> {
    const messages: Message[] = [
      { role: "system", text: this.instructions },
      { role: "user", text },
    ];
    const [first, said] = await this.send(messages, read);
    const isMendable = isUnjudged(first) && (first.unjudged === "unreadable" || first.unjudged === "uncited");
    if (!isMendable || said.trim() === "") return first;
    const [second] = await this.send(
      [
        ...messages,
        { role: "assistant", parts: [{ type: "text", text: said }] },
        { role: "user", text: correctionFor(first.detail) },
      ],
      read,
    );
    // A model that is told its quote is false may only be giving way.
    return first.unjudged === "uncited" && !isUnjudged(second) && isNo(second) ? first : second;
  }

  private async send<Answer>(
    messages: Message[],
    read: (said: string) => Answer,
  ): Promise<[Answer | Unjudged, said: string]> {
    const reply = await this.model({ messages, tools: [], signal: this.signal });
    this.usage = addUsage(this.usage, reply.message?.usage ?? NO_USAGE);
    const said = reply.message ? spokenText(reply.message) : "";
    return [failureOf(reply) ?? read(said), said];
  }
}

function failureOf({ message, ending }: ModelReply): Unjudged | undefined {
  if (!ending) return undefined;
  const detail = ending.detail ?? ending.reason;
  if (ending.reason === "limit") return unjudged(message ? "cut-off" : "too-long", detail);
  if (ending.reason === "filtered") return unjudged("refusal", detail);
  return unjudged(ending.reason === "error" ? "error" : "unreadable", detail);
}
