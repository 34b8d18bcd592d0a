import type { ComponentChildren, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { CallPart, Ending as End, Message, TextPart } from "../../src/core/transcript/transcript.js";
import { counted } from "../../src/render/figures.js";
import { Badge, Callout } from "../parts/layout.js";
import type { Hue } from "../words.js";
import { type Highlight, MarkedText } from "./marked-text.js";
import { readable } from "./readable.js";

/** Something that the product found in a message. */
export interface Mark {
  message: number;
  hue: Hue;
  /** It stands in the message's heading, where the message's own words can't imitate it. */
  says: string;
  words?: readonly string[];
  /** The id of the call that it is about. */
  call?: string;
}

interface ConversationProps {
  messages: readonly Message[];
  marks?: readonly Mark[];
  /** The message to start at. */
  at?: string;
}

const GRAVEST: readonly Hue[] = ["bad", "warning", "accent"];
const STOPS = {
  length: "cut off at its length limit",
  filtered: "stopped by a filter",
  refusal: "declared a refusal",
  other: "did not end normally",
};

function showMessage(position: number | string): void {
  const element = document.getElementById(`message-${position}`);
  element?.scrollIntoView();
  element?.focus({ preventScroll: true });
}

export function JumpTo({ message, children }: { message: number; children: ComponentChildren }): VNode {
  return (
    <button type="button" class="quiet" onClick={() => showMessage(message)}>
      {children}
    </button>
  );
}

export function Conversation({ messages, marks = [], at }: ConversationProps): VNode {
  const [isRaw, setRaw] = useState(false);
  useEffect(() => {
    if (at !== undefined) showMessage(at);
  }, [at]);
  return (
    <section class="conversation">
      <div class="spread">
        <h2>
          Conversation <span class="soft">{counted(messages.length, "message")}</span>
        </h2>
        <label class="soft">
          <input type="checkbox" checked={isRaw} onChange={() => setRaw(!isRaw)} /> Data as written
        </label>
      </div>
      {messages.map((message, position) => (
        <Said
          key={position}
          message={message}
          position={position}
          isRaw={isRaw}
          marks={marks.filter((mark) => mark.message === position)}
        />
      ))}
    </section>
  );
}

function nameSpeaker(message: Message): string {
  if (message.role === "tool")
    return `Result of ${message.byUser ? "the user's " : ""}${message.name || "a tool"}`;
  if (message.role === "assistant")
    return message.scaffold ? "Written for the agent by the harness" : "Agent";
  if (message.opensConversation) return "User, in a new conversation";
  return message.scaffold ? "Added by the harness" : message.role === "user" ? "User" : "System";
}

interface SaidProps {
  marks: readonly Mark[];
  isRaw: boolean;
}

const listHighlights = (marks: readonly Mark[]): Highlight[] =>
  marks.flatMap(({ words = [], hue }) => words.map((one) => ({ words: one, hue })));

function Said({
  message,
  position,
  marks,
  isRaw,
}: SaidProps & { message: Message; position: number }): VNode {
  const hue = GRAVEST.find((one) => marks.some((mark) => mark.hue === one));
  const isTool = message.role === "tool";
  return (
    <article
      id={`message-${position}`}
      class={`message ${message.role}${hue ? ` marked ${hue}` : ""}`}
      tabIndex={-1}
    >
      <header>
        <b>{nameSpeaker(message)}</b>
        {message.agent && <Badge hue="accent">{message.agent}</Badge>}
        {isTool && message.isError && <Badge hue="bad">{message.errorType ?? "error"}</Badge>}
        {message.role === "assistant" && message.stop && <Badge hue="warning">{STOPS[message.stop]}</Badge>}
        {[...new Map(marks.map((mark) => [mark.says, mark.hue]))].map(([says, own]) => (
          <Badge key={says} hue={own}>
            {says}
          </Badge>
        ))}
        <span class="position">{position}</span>
      </header>
      {message.role === "assistant" ? (
        message.parts.map((part, at) => <Part key={at} part={part} marks={marks} isRaw={isRaw} />)
      ) : (
        <MarkedText
          text={isTool && !isRaw ? readable(message.text) : message.text}
          isData={isTool}
          highlights={listHighlights(marks)}
        />
      )}
    </article>
  );
}

function Part({ part, marks, isRaw }: SaidProps & { part: TextPart | CallPart }): VNode {
  const highlights = listHighlights(marks);
  if (part.type !== "call")
    return (
      <div class={part.type === "reasoning" ? "reasoning" : undefined}>
        {part.type === "reasoning" && (
          <small>{part.maybeShown ? "Reasoning, or part of the reply" : "Reasoning"}</small>
        )}
        <MarkedText text={part.text} highlights={highlights} />
      </div>
    );
  const hue = GRAVEST.find((one) => marks.some((mark) => mark.call === part.id && mark.hue === one));
  return (
    <div class={hue ? `call marked ${hue}` : "call"}>
      <code class="strong">{part.name}</code>
      {(isRaw || part.arguments !== "{}") && (
        <MarkedText text={isRaw ? part.arguments : readable(part.arguments)} isData highlights={highlights} />
      )}
    </div>
  );
}

export function Ending({ ending: { reason, detail } }: { ending: End }): VNode | null {
  if (reason === "finished") return null;
  return (
    <Callout tone="unknown">
      <b>It did not finish: {reason}.</b> {detail && <MarkedText text={detail} />}
    </Callout>
  );
}
