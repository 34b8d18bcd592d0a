import type { Spending } from "../../core/transcript/usage.js";
import { computeSpending } from "../../core/transcript/usage.js";
import { RecordTotals } from "../../engine/records.js";
import type { PaidSummary } from "../../engine/run-kind.js";
import { playerOf } from "../../env/agents/own/spec.js";
import type { Episode } from "../../env/episode/episode.js";
import type { RuleJudge, VerdictView } from "../../env/episode/judged-rules.js";
import { judgeTokens, verdictView } from "../../env/episode/judged-rules.js";
import type { AnswersSummary } from "../../env/records/answer-tally.js";
import type { CommonManifest } from "../../env/records/stored-episodes.js";
import { type UserSummary, UserTally } from "../../env/records/user-tally.js";
import { isOwnAgent } from "../../env/running/agent-settings.js";
import type { Conditions } from "../../env/running/conditions.js";
import { readConditions } from "../../env/running/conditions.js";
import type { Settings } from "../../env/running/settings.js";
import type { SuiteIdentity } from "../../env/scenarios/suite-identity.js";

/** What the summary of every run of episodes has. Its tokens are the agent's alone. */
export interface EpisodesSummary<Kind extends string = string> extends PaidSummary<Kind> {
  /** A `player` met its cases through `serve`, and is whatever it was said to be. */
  subject: { kind: "model" | "script" | "agent" | "player"; name: string; version?: string };
  conditions: Conditions;
  view: VerdictView;
  suite: SuiteIdentity;
  /** Null unless a rule names a judge. */
  judged: RuleJudge | null;
  /** Real keys, tokens and passwords. Each counts once in an episode. */
  maskedSecrets: number;
  /** Only where a tool of the user's gave a recorded or a made-up answer, or a stub stood in for it. */
  answers?: AnswersSummary;
  /** Only where a user answered the agent, or pressed on. */
  user?: UserSummary;
  /** Models that the agent asked for and didn't get, with the number of episodes. */
  replacedModels?: Record<string, number>;
}

export class EpisodeTotals extends RecordTotals<Episode> {
  judgeTokens = 0;
  maskedSecrets = 0;
  private readonly replaced = new Map<string, number>();
  private readonly users = new UserTally();

  override onRecord(episode: Episode): void {
    super.onRecord(episode);
    this.users.add(episode);
    for (const name of episode.observed?.replacedModels ?? [])
      this.replaced.set(name, (this.replaced.get(name) ?? 0) + 1);
    this.judgeTokens += judgeTokens(episode);
    this.maskedSecrets += episode.maskedSecrets ?? 0;
  }

  describeUser({ user: model }: Pick<Settings, "user">): Pick<EpisodesSummary, "user"> {
    const user = this.users.summary(model);
    return user ? { user } : {};
  }

  /** An agent that calls its model out of sight has no known cost. */
  spending({
    agent,
    model,
    prices,
  }: Pick<Settings, "agent" | "model" | "prices">): Spending & Pick<EpisodesSummary, "replacedModels"> {
    const { tokens, cost } = computeSpending(this.usage, model || !isOwnAgent(agent) ? prices : undefined);
    return {
      tokens: playerOf(agent) === undefined ? tokens : { ...tokens, unknown: true },
      cost,
      ...(this.replaced.size > 0 && { replacedModels: Object.fromEntries([...this.replaced].sort()) }),
    };
  }
}

export type AgentManifest = CommonManifest & { settings: Parameters<typeof readConditions>[0] };

/** Who was tested, under what conditions, and by what evidence. */
export function describeAgent(
  manifest: AgentManifest,
): Pick<EpisodesSummary, "subject" | "conditions" | "view"> {
  const { settings, agentVersion } = manifest;
  const conditions = readConditions(settings);
  const player = playerOf(settings.agent);
  return {
    subject: {
      kind: player ? "player" : isOwnAgent(settings.agent) ? "agent" : settings.agent ? "script" : "model",
      name: player ?? conditions.agent,
      ...(agentVersion && { version: agentVersion }),
    },
    conditions,
    view: verdictView(manifest),
  };
}
