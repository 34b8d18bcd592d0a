import { type Conversation, callsOf } from "./conversation.js";

export interface Candidate {
  conversation: Conversation;
  /** Whose it is, as a number. */
  agent: number;
  /** The same for all conversations of one task. */
  task: string;
  /** Of two for one task, the one with the lower cost is used. */
  cost: number;
}

/** Failed calls make a poor solution, and a long conversation costs more in every episode. */
export function costOf(conversation: Conversation): number {
  return 1000 * callsOf(conversation).filter(({ isError }) => isError).length + conversation.events.length;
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
