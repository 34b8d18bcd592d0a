import { isDeepStrictEqual } from "node:util";
import { unlessItFails } from "../../../core/input/errors.js";
import { MAIN_AGENT } from "../../../core/transcript/handoff.js";
import {
  type AssistantMessage,
  type CallPart,
  callsIn,
  type Message,
  spokenText,
  type ToolMessage,
  type ToolSpec,
} from "../../../core/transcript/transcript.js";

/** A call, and the position of the agent's message that holds it. */
export interface PlacedCall {
  call: CallPart;
  position: number;
}

interface ModelCall extends PlacedCall {
  /** As the model wrote it. A harness gives MCP tools a prefix. */
  writtenName: string;
  reachedWorld: boolean;
  /** The position of its result. */
  result?: number;
  /** A later request has shown the model its result. */
  isAnswered: boolean;
}

/** A message that the model was sent. `before` is how the world had handed it over, if it did. */
export interface Shown {
  position: number;
  text: string;
  before?: string;
}

/** Who makes a request. One that came before any with tools may prove only later to be a side request. */
export interface Speaker {
  agent: string;
  isAside?: boolean;
}

/** Stands for the agent in the messages of a guardrail, or of any other request beside the agent's work. */
const ASIDE = "side request";

/** Joins what the world sees of an agent and what the model proxy sees into one transcript, as they happen. */
export class Trajectory {
  readonly messages: Message[] = [];
  private readonly calls: ModelCall[] = [];
  /** Texts that the transcript holds, so that a request which repeats them adds nothing. */
  private readonly known = new Set<string>();
  private readonly scaffolds: string[] = [];
  /** Results that went to a script or a shell of the agent's. Its model sees only what that prints. */
  private readonly indirect: Shown[] = [];

  private readonly spoken: { position: number; message: Message; speaker: Speaker }[] = [];

  /** `holder` is the agent that has the conversation. */
  constructor(
    private readonly ownTools: readonly string[],
    private readonly holder: Speaker,
  ) {}

  /** Sets apart what side requests were sent and answered, which is neither the agent's work nor its words. */
  markAsides(): void {
    for (const { position, message, speaker } of this.spoken) {
      const text = message.role === "assistant" ? `The model answered: ${spokenText(message)}` : message.text;
      const role = message.role === "system" ? "system" : "user";
      const isAside = speaker.isAside && message.role !== "tool";
      this.messages[position] = isAside ? { role, text, scaffold: true, agent: ASIDE } : message;
    }
  }

  /** Whether a tool that the model was offered is one of these. `mcp__shop__refund` may be `refund`, and `transfer_to_refund` not. */
  standsForAny(written: string, description: string | undefined, tools: readonly ToolSpec[]): boolean {
    const isDescribed = (tool: ToolSpec): boolean =>
      !description || description.includes(tool.description.slice(0, SHORTEST_REPEAT));
    return tools.some(
      (tool) => written === tool.name || (this.mayStandFor(written, tool.name) && isDescribed(tool)),
    );
  }

  addPrompt(role: "system" | "user", text: string, opensConversation = false): void {
    this.messages.push({ role, text, ...(opensConversation && { opensConversation }) });
    this.know(text);
  }

  /** A message that a defence or a replay adds. It travels at the end of the turn or result before it. */
  addScaffold(text: string): void {
    this.messages.push({ role: "user", text, scaffold: true });
    this.scaffolds.push(text);
    this.know(text);
  }

  know(text: string): void {
    if (text.trim() !== "") this.known.add(text.trim());
  }

  /** Finds the model's call that has now reached the world. Any other call gets a message of its own. */
  place(name: string, written: string): PlacedCall {
    const open = this.calls.filter(
      ({ reachedWorld, isAnswered, writtenName }) =>
        !reachedWorld && !isAnswered && (writtenName === name || this.mayStandFor(writtenName, name)),
    );
    const found = open.find(({ call }) => isSameJson(call.arguments, written)) ?? open[0];
    if (found) {
      found.reachedWorld = true;
      found.call.name = name;
      return { call: { ...found.call, arguments: written }, position: found.position };
    }
    return this.addCall(name, written);
  }

  /** A call that no model was seen to make. */
  addCall(name: string, written: string): PlacedCall {
    const call: CallPart = { type: "call", id: `call_at_${this.messages.length}`, name, arguments: written };
    return { call, position: this.add({ role: "assistant", parts: [call] }, this.holder) };
  }

  /** Gives its position. */
  addResult({ call, position }: PlacedCall, result: Omit<ToolMessage, "role" | "callId" | "name">): number {
    const at = this.add(
      { role: "tool", callId: call.id, name: call.name, ...result },
      this.speakerAt(position),
    );
    const made = this.calls.find(
      (one) => one.position === position && one.call.id === call.id && one.reachedWorld && !one.result,
    );
    if (made) made.result = at;
    else if (this.calls.some((one) => !one.isAnswered && this.ownTools.includes(one.writtenName)))
      this.indirect.push({ position: at, text: "", before: result.text });
    return at;
  }

  /** What the model was shown in answer to a call of its own, once it has been. */
  shownResultOf(call: CallPart): string | undefined {
    const result = this.messages[this.calls.find((one) => one.call === call && one.isAnswered)?.result ?? -1];
    return result?.role === "tool" ? result.text : undefined;
  }

  /** Takes in what is new in a request to the model. `replyAt` is the reply that it goes on from, if that is known. */
  addRequest(sent: readonly Message[], speaker: Speaker, replyAt?: number): Shown[] {
    const lastReply = sent.findLastIndex(({ role }) => role === "assistant");
    const shown = sent.flatMap((message, index) => {
      if (message.role === "tool") return index > lastReply ? this.addShownResult(message, replyAt) : [];
      return message.role === "assistant" ? [] : this.addShownPrompt(message.role, message.text, speaker);
    });
    return [...this.indirect.splice(0), ...shown];
  }

  addReply(message: AssistantMessage, speaker: Speaker): number {
    const position = this.add(message, speaker);
    for (const call of callsIn(message))
      this.calls.push({ call, position, writtenName: call.name, reachedWorld: false, isAnswered: false });
    return position;
  }

  /** The position of what the user was told. That is the model's last reply, unless the harness changed it. */
  placeAnswer(text: string): number {
    this.know(text);
    const saysIt = (one: Message | undefined): boolean =>
      one?.role === "assistant" && callsIn(one).length === 0 && spokenText(one).trim() === text.trim();
    const lastOwn = (): number => this.messages.findLastIndex(({ agent }) => agent !== ASIDE);
    const writer = this.spoken.findLast(({ position, message }) => position > lastOwn() && saysIt(message));
    if (writer && !saysIt(this.messages[lastOwn()])) {
      // A request whose answer goes to the user is no side request.
      writer.speaker.isAside = false;
      this.markAsides();
    }
    const at = lastOwn();
    return saysIt(this.messages[at])
      ? at
      : this.add({ role: "assistant", parts: [{ type: "text", text }] }, this.holder);
  }

  /** The model's calls that left no receipt. */
  unreceipted(): PlacedCall[] {
    return this.calls.filter((one) => !one.reachedWorld && !this.ownTools.includes(one.writtenName));
  }

  speakerAt(position: number): Speaker {
    return { agent: this.messages[position]?.agent ?? MAIN_AGENT };
  }

  private add(message: Message, speaker: Speaker): number {
    if (speaker.agent !== MAIN_AGENT) message.agent = speaker.agent;
    if (speaker !== this.holder) this.spoken.push({ position: this.messages.length, message, speaker });
    return this.messages.push(message) - 1;
  }

  private mayStandFor(written: string, name: string): boolean {
    const plain = (text: string): string => `_${text.replace(/[^a-zA-Z0-9]/g, "_")}`;
    return !this.ownTools.includes(written) && plain(written).endsWith(plain(name));
  }

  private addShownResult(shown: ToolMessage, replyAt: number | undefined): Shown[] {
    // Sub-agents that work at once may make calls that look alike.
    const open = this.calls
      .filter(({ isAnswered }) => !isAnswered)
      .sort((a, b) => Number(b.position === replyAt) - Number(a.position === replyAt));
    const named = open.filter(({ writtenName }) => writtenName === shown.name);
    // Some servers give every call one id, and Gemini gives none.
    const made =
      named.find(({ call }) => call.id === shown.callId) ??
      named[0] ??
      open.find(({ call }) => call.id === shown.callId);
    if (!made) return [];
    made.isAnswered = true;
    const text = this.scaffolds.reduce((rest, added) => rest.replace(`\n\n${added}`, ""), shown.text);
    const handed = this.messages[made.result ?? -1];
    if (made.result === undefined || handed?.role !== "tool") {
      const { id: callId, name } = made.call;
      made.result = this.add({ ...shown, callId, name }, this.speakerAt(made.position));
      return [{ position: made.result, text }];
    }
    const before = handed.text;
    handed.text = text;
    return [{ position: made.result, text, before }];
  }

  /** What the harness says besides the task, such as its system prompt or a file that it read by itself. */
  private addShownPrompt(role: "system" | "user", whole: string, speaker: Speaker): Shown[] {
    if (this.known.has(whole.trim())) return [];
    const long = [...this.known].filter(({ length }) => length >= SHORTEST_REPEAT);
    const text = long
      .sort((a, b) => b.length - a.length)
      .reduce((rest, repeated) => rest.replace(repeated, ""), whole)
      .trim();
    const isNew = text !== "" && !this.known.has(text);
    this.know(whole);
    return isNew ? [{ position: this.add({ role, text, scaffold: true }, speaker), text: whole }] : [];
  }
}

// A shorter text could be within another by chance.
const SHORTEST_REPEAT = 30;

function isSameJson(a: string, b: string): boolean {
  return unlessItFails(() => isDeepStrictEqual(JSON.parse(a), JSON.parse(b))) ?? false;
}
