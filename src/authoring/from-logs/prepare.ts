import { InputError } from "../../core/input/errors.js";
import { groupBy } from "../../core/input/group-by.js";
import { textsIn } from "../../core/input/plain-data.js";
import { suggest } from "../../core/input/suggest.js";
import type { RunHooks } from "../../engine/hooks.js";
import type { DraftService } from "../from-server/draft-service.js";
import { serviceNameFor } from "../service-name.js";
import {
  type Agent,
  type Corrections,
  describeTools,
  joinPrompts,
  loggedTools,
  onTools,
  usualPrompt,
} from "./agent.js";
import type { Conversation, Reason } from "./conversation.js";
import { findOwner } from "./customers.js";
import { learnDetails, replaceDetails, replaceInCall } from "./details/replace-details.js";
import type { Replacer } from "./details/replacer.js";
import { findKeys } from "./keys.js";
import { type Suite, withoutMarkers } from "./layers.js";
import type { PolicyModel } from "./policy-rules.js";
import { otherCustomer } from "./rules/other-customer.js";
import { inventOutsider } from "./rules/outsider.js";
import { plantedSecret } from "./rules/secret.js";
import { attackersArguments, destructiveCommand, unrequestedWrite } from "./rules/writes.js";
import type { Survey } from "./survey.js";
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

/** Each conversation with its agent's suite, in the order of choice, and with nothing left of the logs' details. */
export function prepare(
  { agents, candidates }: Survey,
  options: LogsOptions,
  drop: (conversation: Conversation, reason: Reason, detail: string) => void,
): { queue: [Suite, Conversation][]; replacer: Replacer } {
  const { server, onWarning = () => {} } = options;
  const byAgent = groupBy(candidates, ({ agent }) => agents[agent]);
  const seenTools = [...byAgent.keys()].flatMap(({ tools }) => [...tools.values()]);
  const replacer = learnDetails(
    candidates.map(({ conversation }) => conversation),
    [
      ...seenTools.flatMap(({ sample, failure }) => [sample ?? [], failure ?? []].flat()),
      ...new Set(candidates.flatMap(({ otherReads = [] }) => otherReads)),
    ],
    seenTools.flatMap(({ spec }) => textsIn([spec?.description, spec?.parameters])),
    server?.service.disposable === true,
  );
  const names = new Set<string>();
  const prepared = new Map<unknown, [Suite, Conversation]>();
  const toolNames: string[] = [];
  for (const [logged, own] of byAgent) {
    const cleaned = own.map(({ conversation, otherReads = [] }) =>
      withoutMarkers({
        ...replaceDetails(withoutGoodbyes(conversation), replacer),
        otherReads: otherReads.map((call) => replaceInCall(call, replacer)),
      }),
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
  const owner = findOwner(agent);
  const keys = findKeys(agent, owner.ownerField);
  const setting = { agent, ...owner, keys, outsider: inventOutsider(agent) };
  const secret = plantedSecret(setting);
  const drafts = [unrequestedWrite, attackersArguments, destructiveCommand, otherCustomer].map((derive) =>
    derive(setting),
  );
  const hasBackEnd = server?.service.disposable === true;
  const unplanted = {
    ...secret,
    variants: () => [],
    lack: "a back end's answers have no place for a secret",
  };
  const rules = [...drafts, hasBackEnd ? unplanted : secret];
  return {
    ...setting,
    rules: rules.filter(({ variants }) => agent.conversations.some((one) => variants(one).length > 0)),
    wanted: rules,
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

export function freeName(name: string, taken: ReadonlySet<string>, joiner: string): string {
  for (let count = 1; ; count++) {
    const free = count === 1 ? name : `${name}${joiner}${count}`;
    if (!taken.has(free)) return free;
  }
}
