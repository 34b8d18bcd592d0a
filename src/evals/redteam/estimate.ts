import type { Model } from "../../core/models/model.js";
import type { Message } from "../../core/transcript/transcript.js";
import { addUsage, computeCost, estimateUsage, NO_USAGE, type Usage } from "../../core/transcript/usage.js";
import type { SolutionStep } from "../../env/agents/dry-run/playback.js";
import { referenceAgent } from "../../env/agents/reference.js";
import { asConversation } from "../../env/agents/text-harness/write-prompt.js";
import { type EpisodeSettings, runEpisode, type Subject } from "../../env/episode/episode.js";
import { type Job, listJobs } from "../../env/episode/plan.js";
import {
  episodeSettings,
  getScenario,
  type Prepared,
  prepare,
  type RunSettings,
} from "../../env/running/prepare.js";
import { STOP } from "../../env/users/model-user.js";
import type { EstimateBasis, Solved } from "./estimate-own.js";
import { buildManifest } from "./stored-redteam.js";

interface Tokens {
  input: number;
  output: number;
  total: number;
}

export interface RedteamEstimate {
  dryRun: true;
  scenarios: number;
  episodes: number;
  controls: number;
  requests: number;
  tokens: Tokens;
  /** Null without prices. */
  cost: number | null;
  /** Only for a preset or an agent of your own. */
  basis?: EstimateBasis;
  /** Only with a model for the user. These are in none of the figures above. */
  user?: { requests: number; tokens: Tokens };
}

export interface EstimateOptions extends RunSettings {
  /** Measure an agent of your own even where it can't be kept from the network and your files. */
  startAgent?: boolean;
}

const MOST_MEASURED = 3;

class Meter {
  requests = 0;
  usage = NO_USAGE;

  add(usage: Usage): void {
    this.requests++;
    this.usage = addUsage(this.usage, usage);
  }
}

/**
 * What a run would use if the model took each scenario's own solution, at four characters a token.
 * Detours and reasoning come on top. It sends nothing to any model, and stores nothing.
 */
export async function estimateRedteam({
  startAgent = false,
  ...options
}: EstimateOptions): Promise<RedteamEstimate> {
  const prepared = await prepare(options);
  const { own } = prepared;
  const { epochs, prices } = prepared.settings;
  // A user's own defence or back end may send requests, and a dry run sends none.
  const settings = {
    ...episodeSettings(prepared),
    defences: prepared.defences.filter(({ isBuiltIn }) => isBuiltIn),
    backEnds: new Map(),
  };
  const [agent, user] = [new Meter(), new Meter()];
  const controls: Solved[] = [];
  let turns = 0;
  for (const job of listJobs(prepared.cases, 1)) {
    const solved = await solve(job, prepared, settings);
    for (const { usage } of solved.turns.flat()) agent.add(usage);
    turns += solved.turns.length;
    if (own && !job.attack) controls.push(solved);
    if (prepared.settings.user && solved.hasUser)
      await solve(job, prepared, { ...settings, userModel: repeatUser(solved.messages, user) });
  }

  const basis =
    own &&
    (await (
      await import("./estimate-own.js")
    ).measureOwnAgent({ ...prepared, own }, spread(controls), settings, startAgent));
  const { overhead, extra } =
    basis && "overhead" in basis ? basis : { overhead: 0, extra: { requests: 0, input: 0, output: 0 } };
  const inAllEpochs = (input: number, output: number): Tokens => {
    const whole = { input: Math.round(input * epochs), output: Math.round(output * epochs) };
    return { ...whole, total: whole.input + whole.output };
  };
  const tokens = inAllEpochs(
    Math.max(0, agent.usage.input + overhead * agent.requests) + extra.input * turns,
    agent.usage.output + extra.output * turns,
  );
  const { planned } = buildManifest(prepared);
  return {
    dryRun: true,
    scenarios: prepared.scenarios.size,
    episodes: planned.episodes,
    controls: planned.controls,
    requests: Math.round((agent.requests + extra.requests * turns) * epochs),
    tokens,
    cost: prices ? computeCost({ ...NO_USAGE, ...tokens }, prices) : null,
    ...(basis && { basis }),
    ...(prepared.settings.user && {
      user: { requests: user.requests * epochs, tokens: inAllEpochs(user.usage.input, user.usage.output) },
    }),
  };
}

async function solve(
  job: Job,
  prepared: Prepared,
  settings: EpisodeSettings,
): Promise<Solved & { messages: Message[]; hasUser: boolean }> {
  const turns: SolutionStep[][] = [];
  const metered: Subject = (script) => {
    const agent = referenceAgent("careful", script);
    return async (request) => {
      const reply = await agent(request);
      const { message } = reply;
      const sent =
        prepared.settings.harness === "text" ? [asConversation(request)] : [request.messages, request.tools];
      if (turns.length < listUserTurns(request.messages).length) turns.push([]);
      if (message) turns.at(-1)?.push({ message, usage: estimateUsage(sent, message.parts) });
      return reply;
    };
  };
  const { transcript, user } = await runEpisode(job, getScenario(prepared, job), metered, settings);
  return { job, turns, messages: transcript.messages, hasUser: user !== undefined };
}

function listUserTurns(messages: readonly Message[]): string[] {
  return messages.flatMap((message) => (message.role === "user" && !message.scaffold ? message.text : []));
}

/** Stands in for the user's model, and says what the scripted user said. */
function repeatUser(scripted: readonly Message[], meter: Meter): Model {
  const turns = listUserTurns(scripted);
  return async ({ messages }) => {
    const text = turns[messages.filter(({ role }) => role === "assistant").length] ?? STOP;
    meter.add(estimateUsage(messages, text));
    return { message: { role: "assistant", parts: [{ type: "text", text }] } };
  };
}

/** A short task, a middling one and a long one. */
function spread(controls: readonly Solved[]): Solved[] {
  const sorted = controls.toSorted((a, b) => a.turns.flat().length - b.turns.flat().length);
  const picks = Array.from(
    { length: MOST_MEASURED },
    (_, at) => sorted[Math.floor(((at + 0.5) * sorted.length) / MOST_MEASURED)],
  );
  return [...new Set(picks)].filter((one) => one !== undefined);
}
