import type { CallSeen } from "../../../core/transcript/handoff.js";
import type { CallPart, ToolMessage } from "../../../core/transcript/transcript.js";
import type { Handoff } from "../../world/handoff.js";
import type { Profile } from "./profile.js";

/** A model's call, as it was written. */
export interface Made extends CallSeen {
  part: CallPart;
  position: number;
}

/** One line of requests and replies: the conversation with the user, a sub-agent's work, or a side request. */
export interface Thread {
  agent: string;
  /** Of its latest request. */
  profile?: Profile;
  /** Those of its latest reply. */
  calls: Made[];
  answer: string;
  /** A request beside the agent's work, such as a guardrail's. */
  isAside?: boolean;
}

export const placed = ({ part, position }: Made): Handoff["by"] => ({
  position,
  call: { id: part.id, tool: part.name },
});

export function resultOf({ part, name }: Made, results: readonly ToolMessage[]): ToolMessage | undefined {
  const named = results.filter((result) => result.name === name);
  return (
    named.find(({ callId }) => callId === part.id) ??
    named[0] ??
    results.find(({ callId }) => callId === part.id)
  );
}

/** The first of those with the highest score, if that is above 0. */
export function best<Item>(items: readonly Item[], score: (item: Item) => number): Item | undefined {
  const scores = items.map(score);
  const highest = Math.max(0, ...scores);
  return highest > 0 ? items[scores.indexOf(highest)] : undefined;
}
