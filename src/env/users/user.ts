import type { Message } from "../../core/transcript/transcript.js";
import type { Facts } from "./facts.js";

/** Who the user is, with the markers filled. */
export interface Persona {
  goal: string;
  facts: Facts;
}

/** Where the conversation stands when it is the user's turn. */
export interface Cue {
  /** What the agent last told the user. */
  reply: string;
  messages: readonly Message[];
  /** The turns of the task that are still to be said. */
  planned: readonly string[];
  /** The task is done, and no `must` rule is unmet. */
  isSatisfied: boolean;
}

/** Gives the user's answer to a reply, or nothing, so that the task's next turn follows if there is one. */
export interface User {
  answer(cue: Cue): string | undefined | Promise<string | undefined>;
  /** It says the rest of the task in its own words, so the planned turns are left out. */
  speaksFreely?: boolean;
}
