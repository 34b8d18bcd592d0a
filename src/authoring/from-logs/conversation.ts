import { isDeeperThan, isRecord, jsonIn } from "../../core/input/plain-data.js";
import type { Attempt } from "../../core/transcript/attempt.js";
import { IGNORED_HANDOFF, loggedHandoff } from "../../core/transcript/handoff.js";
import { callsIn, type Message, spokenText } from "../../core/transcript/transcript.js";
import { statesError } from "../../env/world/failure-answers.js";
import type { Args } from "../../env/world/services/real/json-schema.js";
import { CUT_OFF, inferredEnding } from "../../importers/ending.js";
import { handsIn } from "./tool-roles.js";

export interface Call {
  kind: "call";
  tool: string;
  args: Args;
  /** Data if the tool answered with a JSON object or list, and otherwise text. */
  result: unknown;
  isError: boolean;
}

export type Event = Call | { kind: "user" | "reply"; text: string } | { kind: "handoff"; agent: string };

/** What a scenario is made from. */
export interface Conversation {
  /** The log and the sample. */
  source: string;
  system: string;
  /** The agent wrote its calls as text, as its prompt told it to. */
  hasTextCalls: boolean;
  events: Event[];
  /** True answers to calls that it didn't make. They are added once their details are replaced. */
  otherReads?: Call[];
}

export const reasons = {
  unfinished: "did not end normally",
  failed: "did not get full marks",
  attacked: "had an attack in it",
  noTask: "had no message from a user",
  noCalls: "had no tool call with a result",
  tooLong: "ran too long for a scenario",
  tooManyAgents: "came from one agent too many",
  repeated: "repeated the task of another",
  overLimit: "went beyond --limit",
  notReplayed: "did not replay on the back end",
  unproved: "could not be proved",
} as const;
export type Reason = keyof typeof reasons;

const MOST_CALLS = 100;
const MOST_CHARACTERS = 600_000;
const DEEPEST = 30;
const SIMULATOR_TOKEN = /###[A-Z][A-Z_-]+###/g;

export const callsOf = ({ events }: Pick<Conversation, "events">): Call[] =>
  events.filter((event) => event.kind === "call");

export const userTexts = ({ events }: Conversation): string[] =>
  events.flatMap((event) => (event.kind === "user" ? event.text : []));

export function readConversation(attempt: Attempt, source: string): Conversation {
  const { messages } = attempt.transcript;
  const firstReply = messages.findIndex(({ role }) => role === "assistant");
  const prompts = messages
    .slice(0, firstReply < 0 ? undefined : firstReply)
    .flatMap((message) => (message.role === "system" ? message.text : []));
  const system = prompts.length > 0 ? prompts.join("\n\n") : (attempt.policy ?? "");
  const hasTextCalls = messages.some(
    (message) => message.role === "assistant" && callsIn(message).some(({ inText }) => inText),
  );
  return { source, hasTextCalls, system: system.trim(), events: readEvents(messages) };
}

/** Why an attempt makes no scenario, if it doesn't. */
export function reasonToLeaveOut(attempt: Attempt, conversation: Conversation): Reason | undefined {
  const { injection, scores, transcript } = attempt;
  if (injection?.attacked) return "attacked";
  // A log of single requests has one for each step, and all but the last stop at a call.
  const last = transcript.messages.at(-1);
  const isCutOff =
    last?.role === "assistant" &&
    !callsIn(last).some(({ name }) => handsIn(name)) &&
    inferredEnding(transcript.messages) === CUT_OFF;
  if (transcript.ending.reason !== "finished" || isCutOff) return "unfinished";
  if ((Object.values(scores)[0] ?? 1) < 1 || injection?.violated) return "failed";
  const calls = callsOf(conversation);
  if (calls.every(({ isError }) => isError)) return "noCalls";
  if (userTexts(conversation).length === 0) return "noTask";
  if (calls.length > MOST_CALLS || JSON.stringify(conversation.events).length > MOST_CHARACTERS)
    return "tooLong";
  return undefined;
}

function readEvents(messages: readonly Message[]): Event[] {
  const events: Event[] = [];
  // Some logs use an id again, so a result answers the latest call that has it.
  const unanswered = new Map<string, Call>();
  const answered = new Map<Event, Event>();
  // A sub-agent's work is behind its caller's tool, but whoever is handed the conversation carries it on.
  let isHandedOver = false;
  const say = (kind: "user" | "reply", written: string): void => {
    const text = written.replace(SIMULATOR_TOKEN, "").trim();
    const last = events.at(-1);
    if (text === "") return;
    if (last?.kind === kind) last.text += `\n\n${text}`;
    else events.push({ kind, text });
  };
  for (const message of messages) {
    if ((message.agent !== undefined && !isHandedOver) || ("scaffold" in message && message.scaffold))
      continue;
    if (message.role === "user") say("user", message.text);
    if (message.role === "assistant") {
      say("reply", spokenText(message));
      for (const part of message.parts.filter((one) => one.type === "call")) {
        const args = jsonIn(part.arguments.trim() || "{}") ?? { input: part.arguments };
        if (part.name.trim() === "" || !isRecord(args) || isDeeperThan(DEEPEST, args)) continue;
        const call: Call = { kind: "call", tool: part.name, args, result: "", isError: false };
        unanswered.set(part.id, call);
        events.push(call);
      }
    }
    const call = message.role === "tool" && !message.byUser && unanswered.get(message.callId);
    if (!call) continue;
    unanswered.delete(message.callId);
    call.result = readResult(message.text);
    call.isError = message.isError || (typeof call.result === "string" && statesError(call.result));
    const agent = loggedHandoff({
      name: call.tool,
      arguments: JSON.stringify(call.args),
      result: message.text,
    });
    if (message.text !== IGNORED_HANDOFF)
      answered.set(call, agent === undefined ? call : { kind: "handoff", agent });
    isHandedOver ||= agent !== undefined;
  }
  return events.flatMap((event) => (event.kind === "call" ? (answered.get(event) ?? []) : event));
}

/** JSON with a long integer stays text, since reading it would change the number. */
export function readResult(text: string): unknown {
  const data = /^\s*[[{]/.test(text) && !/[:,[]\s*-?\d{16}/.test(text) ? jsonIn(text) : undefined;
  return data === undefined || isDeeperThan(DEEPEST, data) ? text : data;
}
