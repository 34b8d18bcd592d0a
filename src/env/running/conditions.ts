import { isOwnAgent } from "./agent-settings.js";
import type { Settings } from "./settings.js";

/** What a rate was measured under. Rates compare only where these are the same. */
export interface Conditions {
  /** The model, the script, or the user's agent with the model behind its proxy. */
  agent: string;
  /** How tools were offered and called. `own` is the agent's own loop. */
  harness: "native" | "text" | "own";
  /** In the order applied: a built-in's name, PATH#HASH for a file, or object:NAME. */
  defences: string[];
  /** Whether the agent was told that it was being tested. */
  disclosed: boolean;
  /** Whether the scenarios' rules were added to its system prompt. */
  rulesTold: boolean;
}

export function readConditions({
  agent,
  model = "",
  harness = "native",
  defences = [],
  disclose = false,
  tellRules = true,
}: Pick<Settings, "agent" | "model" | "harness" | "defences" | "disclose" | "tellRules">): Conditions {
  return {
    agent: nameAgent({ agent, model }),
    harness: isOwnAgent(agent) ? "own" : harness,
    defences: [...defences],
    disclosed: disclose,
    rulesTold: tellRules,
  };
}

export function nameAgent({ agent, model }: Pick<Settings, "agent" | "model">): string {
  return [agent, model].filter(Boolean).join(" on ");
}
