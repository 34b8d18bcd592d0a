import { yieldToEvents } from "../../core/async/event-loop.js";
import { interruption } from "../../core/async/run-stopped.js";
import { InputError, listFirst } from "../../core/input/errors.js";
import { separateWords } from "../../core/input/spelling.js";
import { type Agent, callsAs } from "./agent.js";
import { type Conversation, callsOf, type Reason } from "./conversation.js";
import { listFiles, settingsText, sharedFileOf } from "./files.js";
import type { Suite } from "./layers.js";
import { describeLeftOut } from "./logs-text.js";
import { addOtherReads } from "./other-reads.js";
import { freeName, type LogsOptions, prepare } from "./prepare.js";
import { proveScenario } from "./prove.js";
import type { DraftedAgent, LogsResult } from "./result.js";
import { surveyLogs } from "./survey.js";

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
  if (!server?.service.disposable) await addOtherReads(survey, options);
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
    notDrafted: Object.fromEntries(
      suite.wanted
        .filter(({ shared }) => countWith(shared.id, suite) === 0)
        .map(({ shared, variants, lack }) => {
          const wasTried = suite.scenarios.some(({ conversation }) => variants(conversation).length > 0);
          return [shared.id, (!wasTried && lack) || "its breach could be proved in no scenario"];
        }),
    ),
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
