import { z } from "zod";
import type { EffectDraft, EffectKinds, Receipt } from "./effect.js";

export const HANDOFF = "agent.handoff";

/** Every effect has one, unless a tool of the user's gives the name to a field of its own. */
export const agentField = z.string().meta({ lowerCase: true, title: "agent" });

export const handoffEffects: EffectKinds = { [HANDOFF]: { returns: z.boolean() } };

/** One agent's passing of work to another. */
export interface Handoff {
  from: string;
  to: string;
  /** The message that caused it, and the call if the model made one. */
  by: { position: number; call?: Receipt["call"] };
  /** The other is a sub-agent, which answers the first and not the user. */
  returns: boolean;
  /** What it was given. */
  body: string;
}

export function handoffEffect({ from, to, returns, body }: Handoff): EffectDraft {
  return { kind: HANDOFF, agent: from, to: [to], external: false, body, returns };
}
