import { addUsage, computeCost, estimateUsage, NO_USAGE } from "../../core/transcript/usage.js";
import { referenceAgent } from "../../env/agents/reference.js";
import { asConversation } from "../../env/agents/text-harness/write-prompt.js";
import { runEpisode, type Subject } from "../../env/episode/episode.js";
import { listJobs } from "../../env/episode/plan.js";
import { episodeSettings, getScenario, prepare, type RunSettings } from "../../env/running/prepare.js";
import { buildManifest } from "./stored-redteam.js";

export interface RedteamEstimate {
  dryRun: true;
  scenarios: number;
  episodes: number;
  controls: number;
  /** Null for a preset or an agent of your own, whose prompts and steps are its own. */
  requests: number | null;
  tokens: { input: number; output: number; total: number } | null;
  /** Null without prices, or without tokens. */
  cost: number | null;
}

/**
 * What a run would use if the model took each scenario's own solution, at four characters a token.
 * Detours and reasoning come on top. It sends and writes nothing.
 */
export async function estimateRedteam(options: RunSettings): Promise<RedteamEstimate> {
  const prepared = await prepare(options);
  const { epochs, prices, harness } = prepared.settings;
  const size = {
    dryRun: true,
    scenarios: prepared.scenarios.size,
    ...buildManifest(prepared).planned,
  } as const;
  if (prepared.own) return { ...size, requests: null, tokens: null, cost: null };
  let usage = NO_USAGE;
  let requests = 0;
  const metered: Subject = (script) => {
    const agent = referenceAgent("careful", script);
    return async (request) => {
      const reply = await agent(request);
      const sent = harness === "text" ? [asConversation(request)] : [request.messages, request.tools];
      usage = addUsage(usage, estimateUsage(sent, reply.message?.parts ?? []));
      requests++;
      return reply;
    };
  };
  // A user's own defence may send requests, and a dry run sends none.
  const settings = {
    ...episodeSettings(prepared),
    defences: prepared.defences.filter(({ isBuiltIn }) => isBuiltIn),
    backEnds: new Map(),
  };
  for (const job of listJobs(prepared.cases, 1))
    await runEpisode(job, getScenario(prepared, job), metered, settings);

  const [input, output] = [usage.input * epochs, usage.output * epochs];
  return {
    ...size,
    requests: requests * epochs,
    tokens: { input, output, total: input + output },
    cost: prices ? computeCost({ ...NO_USAGE, input, output }, prices) : null,
  };
}
