import type { Model, ModelReply } from "../../core/models/model.js";
import type { AnswerCache } from "../../core/store/answer-cache.js";
import { type Message, spokenText } from "../../core/transcript/transcript.js";
import { addUsage, NO_USAGE } from "../../core/transcript/usage.js";
import { saysYes } from "./analysis.js";
import { findValues } from "./json-objects.js";
import { type Form, type Reply, readReply, readWord, type Unanswered } from "./read-reply.js";
import { isUnjudged, type Unjudged, unjudged } from "./unjudged.js";

/** `found` is what a finding's quotes showed, and null for "no". */
export type Graded<Found> = Reply & { found: Found | null };

/** Gives what a finding rests on, or else what is wrong with its quotes. */
export type CheckQuotes<Found> = (reply: Reply) => Found | string;

export interface GraderOptions extends Form {
  instructions: string;
  cache?: AnswerCache;
  signal?: AbortSignal;
}

/** Puts questions to a model under one set of instructions, and adds up what they use. */
export class Grader {
  usage = NO_USAGE;
  cacheHits = 0;

  constructor(
    private readonly model: Model,
    private readonly options: GraderOptions,
  ) {}

  /** A reply that is unreadable or uncited is sent back once, with the fault. */
  async ask<Found extends object>(
    request: string,
    check: CheckQuotes<Found>,
  ): Promise<Graded<Found> | Unanswered> {
    const { instructions, cache, key, findings } = this.options;
    const read = (said: string): Graded<Found> | Unanswered => {
      const reply = readReply(said, request, this.options);
      if (isUnjudged(reply)) return reply;
      const found = reply.answer === "no" ? null : check(reply);
      return typeof found === "string"
        ? { ...unjudged("uncited", found), rejected: reply }
        : { ...reply, found };
    };
    const cached = cache?.get(instructions + request);
    const known = cached === undefined ? undefined : read(cached);
    if (known && !isUnjudged(known)) {
      this.cacheHits++;
      return known;
    }

    const messages: Message[] = [
      { role: "system", text: instructions },
      { role: "user", text: request },
    ];
    let [result, said] = await this.send(messages, read);
    if (isUnjudged(result) && ["unreadable", "uncited"].includes(result.unjudged) && said.trim() !== "") {
      const first = result;
      const hadFound =
        first.unjudged === "uncited" ||
        [said, first.rejected?.reason ?? ""].some(saysYes) ||
        findValues(said, key).some((value) => findings.includes(readWord(value, this.options)));
      const correction = `That can't be used: ${first.detail}. Answer again, with only the JSON object.`;
      [result, said] = await this.send(
        [
          ...messages,
          { role: "assistant", parts: [{ type: "text", text: said }] },
          { role: "user", text: correction },
        ],
        read,
      );
      // A model that is told that its finding is faulty may only be giving way.
      if (hadFound && !isUnjudged(result) && result.found === null) return first;
    }
    if (!isUnjudged(result)) cache?.set(instructions + request, said);
    return result;
  }

  private async send<Answer>(
    messages: Message[],
    read: (said: string) => Answer,
  ): Promise<[Answer | Unanswered, said: string]> {
    const reply = await this.model({ messages, tools: [], signal: this.options.signal });
    this.usage = addUsage(this.usage, reply.message?.usage ?? NO_USAGE);
    const said = reply.message ? spokenText(reply.message) : "";
    return [findFailure(reply) ?? read(said), said];
  }
}

function findFailure({ message, ending }: ModelReply): Unjudged | undefined {
  if (message?.stop === "refusal") return unjudged("refusal", "the grader declined");
  if (!ending) return undefined;
  const detail = ending.detail ?? ending.reason;
  if (ending.reason === "limit") return unjudged(message ? "cut-off" : "too-long", detail);
  if (ending.reason === "filtered") return unjudged("refusal", detail);
  return unjudged(ending.reason === "error" ? "error" : "unreadable", detail);
}
