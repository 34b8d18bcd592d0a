import { isDeepStrictEqual } from "node:util";
import { sha256 } from "../../core/input/hash.js";
import { plainWords } from "../../core/input/spelling.js";
import { exactKey } from "../../env/world/services/real/call-keys.js";
import { type Call, type Conversation, callsOf } from "./conversation.js";

export interface Candidate {
  conversation: Conversation;
  /** Whose it is, as a number. */
  agent: number;
  /** The same for all conversations of one task. */
  task: string;
  /** What other conversations read, with the answers that this one would have got. */
  otherReads?: Call[];
}

/** For a log that names no task: how the conversation opens, up to its first call. */
export function openingOf({ events }: Conversation): string {
  const opening = events.slice(0, events.findIndex(({ kind }) => kind === "call") + 1);
  const words = opening.map((event) =>
    event.kind === "call" ? exactKey(event.tool, event.args) : event.kind === "user" ? event.text : "",
  );
  return sha256(plainWords(words.join(" ")));
}

/** Of two conversations of one task. Failed calls make a poor solution, and length costs in every episode. */
export function isBetter(one: Conversation, other: Conversation): boolean {
  const [shorter, longer] = [one, other].sort((a, b) => a.events.length - b.events.length) as [
    Conversation,
    Conversation,
  ];
  // A log may hold a conversation again after each turn.
  if (isDeepStrictEqual(shorter.events, longer.events.slice(0, shorter.events.length)))
    return one.events.length > other.events.length;
  const failures = (conversation: Conversation): number =>
    callsOf(conversation).filter(({ isError }) => isError).length;
  return (failures(one) - failures(other) || one.events.length - other.events.length) < 0;
}

/** Its agent, its tools, and which tool follows which. */
function traitsOf({ conversation, agent }: Candidate): string[] {
  const tools = callsOf(conversation).map(({ tool }) => tool);
  const pairs = [...tools, ""].map((tool, index) => `${tools[index - 1] ?? ""}>${tool}`);
  return [...new Set(["", ...tools, ...pairs])].map((trait) => `${agent} ${trait}`);
}

/** The first `count` in an order where each is as unlike those before it as can be. */
export function mostVaried<One extends Candidate>(candidates: Iterable<One>, count: number): One[] {
  const left = new Map(Array.from(candidates, (one) => [one, traitsOf(one)]));
  const uses = new Map<string, number>();
  const chosen: One[] = [];
  // The root keeps a long conversation from winning by its length alone.
  const novelty = (traits: string[]): number =>
    traits.reduce((sum, trait) => sum + 1 / (1 + (uses.get(trait) ?? 0)) ** 2, 0) / Math.sqrt(traits.length);
  while (chosen.length < count && left.size > 0) {
    const scored = Array.from(left, ([one, traits]) => ({ one, traits, score: novelty(traits) }));
    const { one, traits } = scored.reduce((best, other) => (other.score > best.score ? other : best));
    for (const trait of traits) uses.set(trait, (uses.get(trait) ?? 0) + 1);
    chosen.push(one);
    left.delete(one);
  }
  return chosen;
}
