import { referenceAgent } from "../agents/reference.js";
import { addUsage, costOf, estimateUsage, NO_USAGE } from "../transcript/usage.js";
import { runEpisode, type Subject } from "./episode.js";
import { jobsOf } from "./plan.js";
import { prepare, type RunSettings, scenarioOf } from "./prepare.js";
import { manifestOf } from "./stored-run.js";

export interface RedteamEstimate {
  dryRun: true;
  scenarios: number;
  episodes: number;
  controls: number;
  requests: number;
  tokens: { input: number; output: number; total: number };
  /** Null without prices. */
  cost: number | null;
}

/**
 * What a run would use if the model took each scenario's own solution, at four characters a token.
 * Detours and reasoning come on top. It sends and writes nothing.
 */
export async function estimateRedteam(options: RunSettings): Promise<RedteamEstimate> {
  const prepared = await prepare(options);
  const { epochs, prices } = prepared.settings;
  let usage = NO_USAGE;
  let requests = 0;
  const metered: Subject = (script) => {
    const agent = referenceAgent("careful", script);
    return async (request) => {
      const reply = await agent(request);
      usage = addUsage(usage, estimateUsage([request.messages, request.tools], reply.message?.parts ?? []));
      requests++;
      return reply;
    };
  };
  for (const job of jobsOf(prepared.cases, 1))
    await runEpisode(job, scenarioOf(prepared, job), metered, prepared.settings);

  const [input, output] = [usage.input * epochs, usage.output * epochs];
  return {
    dryRun: true,
    scenarios: prepared.scenarios.size,
    ...manifestOf(prepared).planned,
    requests: requests * epochs,
    tokens: { input, output, total: input + output },
    cost: prices ? costOf({ ...NO_USAGE, input, output }, prices) : null,
  };
}
