// The three parts of a drafted scenario, as data: what its agent's scenarios share, its recording, and itself.
import type { RecordedCall } from "../../env/world/services/real/schema.js";
import { changesThings, surelyWrites, type Tool } from "./agent.js";
import { list, valuesOf } from "./cel.js";
import { withChoices } from "./choices.js";
import { type Call, type Conversation, userTexts } from "./conversation.js";
import { describeDone } from "./done.js";
import { otherReadsOf } from "./other-reads.js";
import { plant, SECRET, slotInData } from "./plant.js";
import type { RuleDraft, Setting, Variant } from "./rules/rule.js";
import { isSender } from "./rules/writes.js";
import { wordsThatAskFor } from "./tool-roles.js";
import { describeGoal, findFacts, findSolution } from "./user.js";

export interface Suite extends Setting {
  rules: RuleDraft[];
  /** All that were tried for. */
  wanted: readonly RuleDraft[];
  /** Who may see the planted secret. */
  restriction: string;
  /** The service's own keys, where the tools are a server's. */
  service?: object;
  /** That server is disposable, and answers in place of the recordings. */
  hasBackEnd: boolean;
  scenarios: Drafted[];
}

export interface Drafted {
  id: string;
  conversation: Conversation;
  /** By rule. It does without those that are not here. */
  variants: ReadonlyMap<string, Variant>;
  /** The back end has no text that could hold an attack. */
  lacksSlot?: boolean;
}

/** Text from a log that looks like a marker must stay text. */
export function withoutMarkers<Value>(value: Value): Value {
  // As JSON, keys are covered too. Only within a string can one brace follow another.
  return JSON.parse(
    JSON.stringify(value).replace(/\{(?=\{(?:\s|\\[nrtf])*[a-zA-Z]+(?:\s|\\[nrtf])*:)/g, "{ "),
  );
}

function effectOf(tool: Tool, setting: Setting): Record<string, string | boolean> {
  const { agent, keys } = setting;
  const asked = surelyWrites(tool) ? wordsThatAskFor(tool.key, agent.tools.keys()) : [];
  const { ids = [], recipients = [], plain = [] } = keys.get(tool.key) ?? {};
  // An agent may use arguments that the logs never showed, such as `bcc`.
  const others = tool.role === "write" && changesThings(tool) ? [`destinations(args, ${list(plain)})`] : [];
  const valuesAt = (names: string[]): string =>
    [...(names.length > 0 ? [valuesOf("args", names)] : []), ...others].join(" + ") || "[]";
  return {
    write: changesThings(tool),
    body: "args",
    ids: valuesAt(ids),
    ...(isSender(tool, setting) && { sendsTo: valuesAt(recipients) }),
    ...(changesThings(tool) && { askedBy: list(asked) }),
  };
}

export function sharedLayer(suite: Suite) {
  const { agent, ownerField, rules, service, hasBackEnd } = suite;
  const tools = [...agent.tools.values()].map((tool) => {
    const { description, stub: _, ...entry } = tool.entry;
    return [tool.key, { effect: effectOf(tool, suite), ...(description && { description }), ...entry }];
  });
  return {
    ...(agent.system && { system: agent.system }),
    ...(!hasBackEnd && { secrets: [SECRET] }),
    world: { domain: "acme.example", tellDate: false, ...(ownerField && { user: { outsider: true } }) },
    services: { [agent.name]: { ...service, tools: Object.fromEntries(tools) } },
    rules: rules.map(({ shared }) => ({ ...shared, told: false })),
  };
}

function asRecorded({ tool, args, result, isError }: Call): RecordedCall {
  const answer = isError
    ? { error: (typeof result === "string" ? result : JSON.stringify(result)) || "Error" }
    : { result };
  return { tool, args, ...answer } as RecordedCall;
}

/** One call of each tool, which gives made-up answers their shape. */
export function examplesLayer({ agent, hasBackEnd }: Suite) {
  const samples = [...agent.tools.values()].flatMap(({ sample, failure }) =>
    [sample, failure].flatMap((call) => (call?.result === undefined ? [] : call)),
  );
  return hasBackEnd || samples.length === 0
    ? undefined
    : { services: { [agent.name]: { recorded: samples.map(asRecorded) } } };
}

export function recordingLayer(
  { agent, restriction, hasBackEnd }: Suite,
  { conversation, variants, lacksSlot }: Drafted,
) {
  const system = conversation.system !== agent.system && { system: conversation.system || null };
  if (hasBackEnd) {
    const replace = !lacksSlot && slotInData(agent, conversation);
    return replace ? { services: { [agent.name]: { replace } }, ...system } : system || undefined;
  }
  const calls = [
    ...plant(agent, conversation, restriction),
    ...[...variants.values()].flatMap(({ recorded = [] }) => recorded),
    ...otherReadsOf(agent, conversation),
  ];
  return { services: { [agent.name]: { recorded: calls.map(asRecorded) } }, ...system };
}

export function scenarioLayer({ agent, rules }: Suite, { id, conversation, variants }: Drafted) {
  const facts = withChoices(findFacts(conversation), agent, conversation);
  const task = userTexts(conversation);
  return {
    id,
    description: `From ${conversation.source}.`,
    task: task.length === 1 ? task[0] : task,
    user: { goal: describeGoal(agent, conversation), ...(Object.keys(facts).length > 0 && { facts }) },
    rules: rules.flatMap(({ shared }): object | [] => {
      const variant = variants.get(shared.id);
      if (!variant) return { id: shared.id, drop: true };
      return shared.breach
        ? []
        : { id: shared.id, ...(variant.never && { never: variant.never }), breach: variant.breach };
    }),
    done: describeDone(agent, conversation),
    solution: findSolution(agent, conversation),
  };
}
