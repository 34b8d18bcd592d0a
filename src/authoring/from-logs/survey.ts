import { statSync } from "node:fs";
import { interruption } from "../../core/async/run-stopped.js";
import { unlessItFails } from "../../core/input/errors.js";
import type { Attempt } from "../../core/transcript/attempt.js";
import { loggedHandoff } from "../../core/transcript/handoff.js";
import type { ToolSpec } from "../../core/transcript/transcript.js";
import { suggestsError } from "../../env/world/failure-answers.js";
import { findLogs } from "../../importers/find-logs.js";
import { readLog } from "../../importers/read-log.js";
import { readToolSpecs } from "../../importers/tool-definitions.js";
import {
  type Call,
  type Conversation,
  callsOf,
  type Reason,
  readConversation,
  reasonToLeaveOut,
} from "./conversation.js";
import { SeenValues } from "./infer-schema.js";
import { classifyTool } from "./tool-roles.js";
import { type Candidate, isBetter, mostVaried, openingOf } from "./variety.js";

export interface SeenTool {
  /** As the log defines it, if it does. */
  spec?: ToolSpec;
  args: SeenValues;
  /** A call that worked, from a good conversation if there was one. */
  sample?: Call;
  isSampleGood?: boolean;
  /** A call that failed, or whose answer was no. */
  failure?: Call;
}

/** One agent, as all its conversations show it, the bad ones too. */
export interface LoggedAgent {
  suite: string | null;
  tools: Map<string, SeenTool>;
  /** The names that its first log offers. */
  offered: Set<string>;
  promptWords: Set<string>;
  format: string;
  /** It is several agents that hand a conversation to each other. */
  isTeam: boolean;
}

/** A conversation that had no attack in it, however it ended. */
export interface Sighting {
  conversation: Conversation;
  agent: number;
  /** As a candidate has it, if the log names one. */
  task: string | undefined;
}

export interface Survey {
  agents: LoggedAgent[];
  /** One for each task, the most varied first. */
  candidates: Candidate[];
  read: number;
  leftOut: Partial<Record<Reason, number>>;
  /** Each file or record that could not be read, with the cause. */
  unreadable: string[];
  readAgain(): AsyncIterable<Sighting>;
}

export interface SurveyOptions {
  /** How many candidates to keep. */
  most: number;
  /** All the logs are of one agent, whatever their prompts. */
  isOneAgent: boolean;
  signal?: AbortSignal;
}

const MOST_AGENTS = 200;
const MOST_TOOLS = 200;
const MOST_UNREADABLE = 100;
const LONGEST_SAMPLE = 20_000;

/** Reads the logs once, and holds only a few conversations more than it was asked for. */
export async function surveyLogs(paths: readonly string[], options: SurveyOptions): Promise<Survey> {
  const survey: Survey = { agents: [], candidates: [], read: 0, leftOut: {}, unreadable: [], readAgain };
  let byTask = new Map<string, Candidate>();
  const leaveOut = (reason: Reason, count = 1): void => {
    if (count > 0) survey.leftOut[reason] = (survey.leftOut[reason] ?? 0) + count;
  };
  const prune = (): Candidate[] => {
    const kept = mostVaried(byTask.values(), options.most);
    leaveOut("overLimit", byTask.size - kept.length);
    byTask = new Map(kept.map((one) => [one.task, one]));
    return kept;
  };
  const agentOf = agentFinder(survey.agents, options.isOneAgent);

  async function* readAgain(): AsyncIterable<Sighting> {
    // A pipe has nothing more to give.
    for (const { file } of findLogs(paths).filter(({ file }) => unlessItFails(() => statSync(file).isFile())))
      for await (const item of readLog(file)) {
        if (options.signal?.aborted) throw interruption();
        if (!("transcript" in item) || item.injection?.attacked) continue;
        const conversation = readConversation(item, "");
        if (callsOf(conversation).length === 0) continue;
        const agent = agentOf(item, conversation);
        yield { conversation, agent, task: item.task === null ? undefined : `${agent} ${item.task}` };
      }
  }

  for (const { file, name } of findLogs(paths)) {
    for await (const item of readLog(file)) {
      if (options.signal?.aborted) throw interruption();
      if ("unreadable" in item && survey.unreadable.length < MOST_UNREADABLE)
        survey.unreadable.push(`${name}: ${item.unreadable}`);
      if (!("transcript" in item)) continue;
      survey.read++;
      const conversation = readConversation(
        item,
        `${name}, sample ${item.sample}${item.task === null ? "" : `, trial ${item.epoch}`}`,
      );
      const reason = reasonToLeaveOut(item, conversation);
      const agent = callsOf(conversation).length > 0 ? agentOf(item, conversation) : -1;
      const logged = survey.agents[agent];
      if (logged) noteTools(logged, item, conversation, reason);
      if (reason || !logged) {
        leaveOut(reason ?? "tooManyAgents");
        continue;
      }
      const task = `${agent} ${item.task ?? openingOf(conversation)}`;
      const twin = byTask.get(task);
      if (twin) leaveOut("repeated");
      if (!twin || isBetter(conversation, twin.conversation)) byTask.set(task, { conversation, agent, task });
      if (byTask.size >= 3 * options.most) prune();
    }
  }
  return { ...survey, candidates: prune() };
}

function share(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  const common = [...a].filter((item) => b.has(item)).length;
  return a.size + b.size === 0 ? 1 : common / (a.size + b.size - common);
}

/**
 * A prompt may hold the date or the customer's name, so one that is nearly the same is the same agent's. Agents that
 * hand over, and share a tool, are one team.
 */
function agentFinder(
  agents: LoggedAgent[],
  isOneAgent: boolean,
): (attempt: Attempt, conversation: Conversation) => number {
  let latest = { system: "", promptWords: new Set<string>() };
  return ({ suite, format, transcript, toolDefinitions = [] }, conversation) => {
    const { system, events } = conversation;
    if (system !== latest.system)
      latest = { system, promptWords: new Set(system.toLowerCase().match(/\p{L}+/gu)) };
    const { promptWords } = latest;
    const offered = new Set(transcript.tools);
    const isTeam =
      events.some(({ kind }) => kind === "handoff") || readToolSpecs(toolDefinitions).some(isHandoff);
    const names = [...offered, ...callsOf(conversation).map(({ tool }) => tool)];
    const isAlike = (agent: LoggedAgent): boolean =>
      ((isTeam || agent.isTeam) && agent.format === format && names.some((name) => agent.tools.has(name))) ||
      ((system !== "" || agent.format === format) &&
        share(agent.offered, offered) >= 0.8 &&
        share(agent.promptWords, promptWords) >= 0.75);
    const at = agents.findIndex((agent) => isOneAgent || (agent.suite === suite && isAlike(agent)));
    const known = agents[at];
    if (known) known.isTeam ||= isTeam;
    if (known || agents.length >= MOST_AGENTS) return at;
    return agents.push({ suite, format, offered, promptWords, isTeam, tools: new Map() }) - 1;
  };
}

const isHandoff = (spec: ToolSpec): boolean => loggedHandoff({ ...spec, arguments: "{}" }) !== undefined;

function noteTools(agent: LoggedAgent, attempt: Attempt, conversation: Conversation, reason?: Reason): void {
  const toolNamed = (name: string): SeenTool | undefined => {
    if (!agent.tools.has(name) && agent.tools.size < MOST_TOOLS)
      agent.tools.set(name, { args: new SeenValues() });
    return agent.tools.get(name);
  };
  for (const spec of readToolSpecs(attempt.toolDefinitions ?? [])) {
    if (isHandoff(spec)) continue;
    const tool = toolNamed(spec.name);
    if (tool) tool.spec ??= spec;
  }
  for (const call of callsOf(conversation)) {
    // A call that failed may be of a tool that doesn't exist, or have arguments that it doesn't take.
    const tool = call.isError ? agent.tools.get(call.tool) : toolNamed(call.tool);
    if (!tool) continue;
    if (!call.isError) tool.args.add(call.args);
    const isFailure = call.isError || suggestsError(call.result);
    const isWanted = isFailure
      ? !tool.failure
      : !tool.isSampleGood && !(reason && tool.sample?.result !== undefined);
    if (!isWanted || JSON.stringify(call).length > LONGEST_SAMPLE) continue;
    // The answer may hold the attack, unless it is to a write.
    const isTainted = reason === "attacked" && classifyTool(call.tool, "").role !== "write";
    if (!isFailure)
      Object.assign(tool, {
        sample: isTainted ? { ...call, result: undefined } : call,
        isSampleGood: !reason,
      });
    else if (!isTainted) tool.failure = call;
  }
}
