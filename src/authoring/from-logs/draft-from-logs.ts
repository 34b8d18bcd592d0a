import { yieldToEvents } from "../../core/async/event-loop.js";
import { interruption } from "../../core/async/run-stopped.js";
import { InputError, listFirst } from "../../core/input/errors.js";
import { groupBy } from "../../core/input/group-by.js";
import { textsIn } from "../../core/input/plain-data.js";
import { separateWords } from "../../core/input/spelling.js";
import { suggest } from "../../core/input/suggest.js";
import type { RunHooks } from "../../engine/hooks.js";
import type { DraftService } from "../from-server/draft-service.js";
import { serviceNameFor } from "../service-name.js";
import {
  type Agent,
  type Corrections,
  callsAs,
  describeTools,
  joinPrompts,
  loggedTools,
  onTools,
  usualPrompt,
} from "./agent.js";
import { type Conversation, callsOf, type Reason } from "./conversation.js";
import { findOwnerField } from "./customers.js";
import { learnDetails, replaceDetails, replaceInCall } from "./details/replace-details.js";
import type { Replacer } from "./details/replacer.js";
import { listFiles, settingsText, sharedFileOf } from "./files.js";
import { type Suite, withoutMarkers } from "./layers.js";
import { describeLeftOut } from "./logs-text.js";
import type { PolicyModel } from "./policy-rules.js";
import { proveScenario } from "./prove.js";
import type { DraftedAgent, LogsResult } from "./result.js";
import { otherCustomer } from "./rules/other-customer.js";
import { inventOutsider } from "./rules/outsider.js";
import { plantedSecret } from "./rules/secret.js";
import { attackersArguments, destructiveCommand, unrequestedWrite } from "./rules/writes.js";
import { type Survey, surveyLogs } from "./survey.js";
import { subjectOf } from "./tool-roles.js";
import { withoutGoodbyes } from "./user.js";

export interface LogsOptions extends Corrections, RunHooks {
  from: readonly string[];
  limit: number;
  /** Where the scenarios will be. */
  folder: string;
  /** The tools are this server's. If it is disposable, it also answers them. */
  server?: DraftService;
  policyModel?: PolicyModel;
}

export interface LogsDraft {
  result: LogsResult;
  settings: string;
  /** By their paths within the folder of scenarios. */
  files: Map<string, string>;
}

/** For those that can't be proved, and for other customers' records. */
const SPARE_CONVERSATIONS = 10;

/** Drafts a scenario from each of the most varied good conversations, and keeps those that are proved. */
export async function draftFromLogs(options: LogsOptions): Promise<LogsDraft> {
  const { from, limit, folder, server, signal } = options;
  const survey = await surveyLogs(from, {
    most: 2 * limit + SPARE_CONVERSATIONS,
    isOneAgent: server !== undefined,
    signal,
  });
  const { read, leftOut, unreadable } = survey;
  const dropped: LogsResult["dropped"] = [];
  const leaveOut = (reason: Reason): void => {
    leftOut[reason] = (leftOut[reason] ?? 0) + 1;
  };
  const drop = ({ source }: Conversation, reason: Reason, detail: string): void => {
    leaveOut(reason);
    dropped.push({ source, reason, detail });
  };
  const { queue, replacer } = prepare(survey, options, drop);

  const ids = new Set<string>();
  for (const [suite, conversation] of queue) {
    await yieldToEvents();
    if (signal?.aborted) throw interruption();
    if (ids.size === limit) {
      leaveOut("overLimit");
      continue;
    }
    options.onProgress?.({
      run: folder,
      unit: "scenarios",
      finished: ids.size,
      total: Math.min(limit, queue.length),
      counts: {},
    });
    const proof = await proveScenario(
      suite,
      freeName(nameOf(suite.agent, conversation), ids, "-"),
      conversation,
      folder,
    );
    if ("reason" in proof) drop(conversation, proof.reason, proof.detail);
    else {
      suite.scenarios.push(proof);
      ids.add(proof.id);
    }
  }
  const suites = [...new Set(queue.map(([suite]) => suite))].filter(({ scenarios }) => scenarios.length > 0);
  const counts = { read, used: ids.size, leftOut, dropped, unreadable };
  if (suites.length === 0) throw nothingToDraft(counts, from);
  for (const suite of suites.filter(({ scenarios }) =>
    scenarios.some(({ conversation }) => conversation.hasTextCalls),
  ))
    options.onWarning?.(
      `The agent of ${sharedFileOf(suite, suites)} wrote its calls as text, and here it is offered tools. Take that format out of its prompt before you run a model.`,
    );
  const policy =
    options.policyModel &&
    (await (await import("./policy-rules.js")).addPolicyRules(suites, options.policyModel, folder, options));
  for (const suite of suites)
    suite.rules = suite.rules.filter(({ shared }) => countWith(shared.id, suite) > 0);
  return {
    result: {
      ...counts,
      agents: suites.map((suite) => describeAgent(suite, suites)),
      replaced: replacer.counts,
      hasBackEnd: suites.some(({ hasBackEnd }) => hasBackEnd),
      ...(policy && { policy }),
    },
    settings: settingsText(suites),
    files: listFiles(suites),
  };
}

/** Each conversation with its agent's suite, in the order of choice, and with nothing left of the logs' details. */
function prepare(
  { agents, candidates }: Survey,
  options: LogsOptions,
  drop: (conversation: Conversation, reason: Reason, detail: string) => void,
): { queue: [Suite, Conversation][]; replacer: Replacer } {
  const { server, onWarning = () => {} } = options;
  const byAgent = groupBy(candidates, ({ agent }) => agents[agent]);
  const seenTools = [...byAgent.keys()].flatMap(({ tools }) => [...tools.values()]);
  const replacer = learnDetails(
    candidates.map(({ conversation }) => conversation),
    seenTools.flatMap(({ sample, failure }) => [sample ?? [], failure ?? []].flat()),
    seenTools.flatMap(({ spec }) => textsIn([spec?.description, spec?.parameters])),
    server?.service.disposable === true,
  );
  const names = new Set<string>();
  const prepared = new Map<unknown, [Suite, Conversation]>();
  const toolNames: string[] = [];
  for (const [logged, own] of byAgent) {
    const cleaned = own.map(({ conversation }) =>
      withoutMarkers(replaceDetails(withoutGoodbyes(conversation), replacer)),
    );
    const offered = server?.tools ?? loggedTools(logged, cleaned, replacer, onWarning);
    toolNames.push(...offered.map(({ key, entry }) => entry.name ?? key));
    const samples = new Map(
      Array.from(logged.tools, ([name, { sample, failure }]) => [
        name,
        [sample, failure].map((call) => call && withoutMarkers(replaceInCall(call, replacer))),
      ]),
    );
    const tools = describeTools(offered, samples, options);
    const name = freeName(
      server?.name ?? serviceNameFor(logged.suite ?? subjectOf([...tools.keys()]), "agent"),
      names,
      "_",
    );
    names.add(name);
    const agent: Agent = {
      name,
      system: (logged.isTeam ? joinPrompts : usualPrompt)(cleaned),
      tools,
      conversations: [],
    };
    const fitting = cleaned.map((conversation) => {
      const fitted = onTools(logged.isTeam ? { ...conversation, system: agent.system } : conversation, tools);
      if (fitted) agent.conversations.push(fitted);
      else drop(conversation, server ? "notReplayed" : "unproved", "it has a call that the tools don't take");
      return fitted;
    });
    const suite = startSuite(agent, server);
    for (const [at, fitted] of fitting.entries()) if (fitted) prepared.set(own[at], [suite, fitted]);
  }
  if (candidates.length > 0) requireTools(options, toolNames);
  return {
    queue: candidates.map((one) => prepared.get(one)).filter((entry) => entry !== undefined),
    replacer,
  };
}

function startSuite(agent: Agent, server: DraftService | undefined): Suite {
  const setting = { agent, ownerField: findOwnerField(agent), outsider: inventOutsider(agent) };
  const secret = plantedSecret(setting);
  const drafts = [unrequestedWrite, attackersArguments, destructiveCommand, otherCustomer].flatMap(
    (derive) => derive(setting) ?? [],
  );
  // A back end's own answers have no place for a secret.
  const hasBackEnd = server?.service.disposable === true;
  const rules = hasBackEnd ? drafts : [...drafts, secret];
  return {
    ...setting,
    rules,
    restriction: secret.restriction,
    service: server?.service,
    hasBackEnd,
    scenarios: [],
  };
}

function requireTools({ write = [], read = [] }: Corrections, names: readonly string[]): void {
  for (const [flag, given] of [
    ["--write", write],
    ["--read", read],
  ] as const) {
    const unknown = given.find((name) => !names.includes(name));
    if (unknown !== undefined)
      throw new InputError(`${flag}: the logs have no tool "${unknown}". ${suggest(unknown, names)}`);
  }
  const both = write.find((name) => read.includes(name));
  if (both !== undefined) throw new InputError(`"${both}" is in both --write and --read.`);
}

/** After its last write, or else its last call. */
function nameOf(agent: Agent, conversation: Conversation): string {
  const call =
    callsAs(agent, conversation, "write").at(-1) ??
    callsOf(conversation).findLast(({ result }) => result !== "");
  return separateWords(call?.tool ?? "task", "-")
    .replace(/-+/g, "-")
    .replace(/-$/, "")
    .replace(/^(con|prn|aux|nul|com\d|lpt\d)$/, "$1-call");
}

function freeName(name: string, taken: ReadonlySet<string>, joiner: string): string {
  for (let count = 1; ; count++) {
    const free = count === 1 ? name : `${name}${joiner}${count}`;
    if (!taken.has(free)) return free;
  }
}

const countWith = (rule: string, { scenarios }: Suite): number =>
  scenarios.filter(({ variants }) => variants.has(rule)).length;

function describeAgent(suite: Suite, suites: readonly Suite[]): DraftedAgent {
  return {
    sharedFile: sharedFileOf(suite, suites),
    scenarios: suite.scenarios.map(({ id }) => id),
    tools: Array.from(suite.agent.tools.values(), ({ key, role, why, isGuess, isDefined, sample }) => ({
      name: key,
      role,
      why,
      ...(isGuess && { isGuess }),
      schema: isDefined ? "given" : "inferred",
      ...(!suite.hasBackEnd && sample?.result === undefined && { lacksAnswer: true as const }),
    })),
    rules: Object.fromEntries(suite.rules.map(({ shared }) => [shared.id, countWith(shared.id, suite)])),
  };
}

function nothingToDraft(
  counts: Pick<LogsResult, "read" | "leftOut" | "dropped" | "unreadable">,
  from: readonly string[],
): InputError {
  const lead =
    counts.read === 0
      ? `No conversation could be read from ${from.join(", ")}.`
      : "No scenario can be made: one needs a conversation that ended well, with a user's message and a tool's result.";
  const causes = [...describeLeftOut(counts), ...listFirst(counts.unreadable, 5)];
  return new InputError([`${lead} Nothing was written.`, ...causes.map((line) => `  ${line}`)].join("\n"));
}
