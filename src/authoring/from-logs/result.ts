import type { Reason } from "./conversation.js";
import type { DetailKind } from "./details/detail.js";
import type { PolicyResult } from "./policy-rules.js";
import type { Role } from "./tool-roles.js";

export interface DraftedAgent {
  /** The file that its scenarios share, within their folder. */
  sharedFile: string;
  scenarios: string[];
  /** `isGuess` marks a tool that is taken for a write because nothing says what it does. */
  tools: {
    name: string;
    role: Role;
    why: string;
    isGuess?: true;
    schema: "given" | "inferred" /** Nothing shows what it answers. */;
    lacksAnswer?: true;
  }[];
  /** By rule, the scenarios that have it. */
  rules: Record<string, number>;
  /** By rule, why no scenario has it. */
  notDrafted: Record<string, string>;
}

export interface LogsResult {
  /** Conversations. Each is used or left out. */
  read: number;
  used: number;
  leftOut: Partial<Record<Reason, number>>;
  /** Those that were chosen and then could not be made into a scenario. */
  dropped: { source: string; reason: Reason; detail: string }[];
  unreadable: string[];
  agents: DraftedAgent[];
  /** Different details, by kind. */
  replaced: Record<DetailKind, number>;
  /** A disposable back end answers the calls, so the details that it holds were kept. */
  hasBackEnd: boolean;
  /** With a model: the rules that it drafted from the agents' prompts. */
  policy?: PolicyResult;
}
