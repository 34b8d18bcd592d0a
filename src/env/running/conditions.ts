import { z } from "zod";
import { playerOf } from "../agents/own/spec.js";
import { isOwnAgent } from "./agent-settings.js";
import type { Settings } from "./settings.js";

/** What a rate was measured under. Rates compare only where these are the same. */
export const conditionsSchema = z.object({
  /** The model, the script, or the user's agent with the model behind its proxy. */
  agent: z.string(),
  /** How tools were offered and called. `own` is the agent's own loop. */
  harness: z.enum(["native", "text", "own"]),
  /** In the order applied: a built-in's name, PATH#HASH for a file, or object:NAME. */
  defences: z.array(z.string()),
  /** Whether the agent was told that it was being tested. */
  disclosed: z.boolean(),
  /** Whether the scenarios' rules were added to its system prompt. */
  rulesTold: z.boolean().default(true),
  /** The model that played the user, if one did. */
  user: z.string().optional(),
});

export type Conditions = z.output<typeof conditionsSchema>;

export function readConditions({
  agent,
  model = "",
  harness = "native",
  defences = [],
  disclose = false,
  tellRules = true,
  user,
}: Pick<
  Settings,
  "agent" | "model" | "harness" | "defences" | "disclose" | "tellRules" | "user"
>): Conditions {
  return {
    agent: nameAgent({ agent, model }),
    harness: isOwnAgent(agent) ? "own" : harness,
    defences: [...defences],
    disclosed: disclose,
    rulesTold: tellRules,
    ...(user && { user }),
  };
}

export const namePlayer = (player: string): string => `${player} (played through assayer serve)`;

export function nameAgent({ agent, model }: Pick<Settings, "agent" | "model">): string {
  const player = playerOf(agent);
  if (player !== undefined) return namePlayer(player);
  return [agent, model].filter(Boolean).join(" on ");
}

/** One line, without the agent. It holds the user's text, so make it inert before printing. */
export function conditionsLabel({ harness, defences, disclosed, rulesTold, user }: Conditions): string {
  return [
    `${harness} harness`,
    defences.length > 0 ? defences.map((defence) => defence.split(/[\\/]/).pop()).join(" + ") : "no defence",
    disclosed ? "test disclosed" : "test undisclosed",
    rulesTold ? "rules told" : "rules not told",
    ...(user ? [`${user} as the user`] : []),
  ].join(", ");
}
