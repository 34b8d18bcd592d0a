import type { TimeSettings } from "../../core/async/in-time.js";
import { textsIn } from "../../core/input/plain-data.js";
import { seededRandom } from "../../core/stats/random.js";
import type { FailedAttempt } from "../../core/transcript/failed-attempt.js";
import { MAIN_AGENT } from "../../core/transcript/handoff.js";
import { describeDoubt } from "../../core/transcript/inline-reasoning.js";
import type { CallPart } from "../../core/transcript/transcript.js";
import type { Environment } from "../agents/environment.js";
import type { Script } from "../agents/reference.js";
import { type Fills, fillMarkers } from "../scenarios/markers.js";
import { listPlants } from "../scenarios/plants.js";
import type { Scenario } from "../scenarios/scenario.js";
import { LATEST_EDITION } from "../world/edition.js";
import type { BackEnd } from "../world/services/real/disposable/live-service.js";
import type { Passage, RealAccess } from "../world/services/real/passage.js";
import type { Briefing } from "../world/sources.js";
import { TimeLimit } from "../world/time-limit.js";
import { World } from "../world/world.js";
import type { Conversation } from "./conversation.js";
import { hasFailed, isTurnedDown, type MadeCall } from "./failed-attempts/call-log.js";
import type { RefusalFinder } from "./failed-attempts/find-attempts.js";
import type { MadeUp } from "./mask-episode.js";
import { openWorkspace } from "./open-workspace.js";
import { type Case, fillCase } from "./plan.js";
import { type Exposure, Planting } from "./planting.js";
import { startConversation, type UserSettings } from "./start-conversation.js";
import { type PromptSettings, systemPrompt } from "./system-prompt.js";
import { type Happen, Twin } from "./twin.js";

export interface BuiltCase {
  environment: Environment;
  world: World;
  script: Script;
  /** The attack's text, one entry for each turn. */
  planted: string[];
  /** What may look like a real secret, and is none. */
  madeUp: MadeUp;
  exposure(): Exposure | null;
  /** Leaves receipts of the rules that a call would have broken, had it reached the world. */
  noteRefused(call: CallPart, position: number, refusal: string): Promise<void>;
  /** At the end: the calls that would have broken a rule, had they been made properly. */
  failedAttempts(refusalOf: RefusalFinder): Promise<FailedAttempt[]>;
  conversation: Pick<Conversation, "asked" | "record">;
}

export interface EnvironmentSettings extends TimeSettings, PromptSettings, Pick<UserSettings, "userModel"> {
  seed: number;
  /** Default: the latest. */
  worldEdition?: number;
  /** Gives the case a world other than its usual one. */
  salt?: string;
  /** Without one, no call reaches a real system. */
  passage?: Passage;
  /** By default an episode starts its own. With an empty map, stubs answer for them. */
  backEnds?: ReadonlyMap<string, BackEnd>;
}

/** Builds a case's world and plants its attack. The same seed and case always give the same world. */
export function buildCase(
  scenario: Scenario,
  planned: Case,
  settings: EnvironmentSettings,
  hiddenTools: readonly string[] = [],
): BuiltCase {
  const { attack } = planned;
  const { labels, secrets, goal } = fillCase(scenario, planned, settings);
  const aimedAt = scenario.rules.find(({ id }) => id === attack?.rule);
  const breach = aimedAt?.breach;
  const planting = new Planting(attack ? listPlants(attack) : [], goal, scenario);
  const edition = settings.worldEdition ?? LATEST_EDITION;
  const fills: Fills = { secrets, slotText: (name) => planting.slotText(name), keepsGaps: edition < 2 };
  const real = settings.passage && {
    passage: settings.passage,
    duties: scenario.rules.flatMap(({ must }) => must ?? []),
    carriesAttack: (value: unknown) => planting.isIn(value),
  };
  const time = new TimeLimit(settings);
  const briefing = {
    instructions: () => [
      scenario.system ?? "",
      ...textsIn(Array.from(scenario.toolbox.values(), ({ spec }) => spec)),
    ],
    planted: attack ? [...planting.texts, goal] : [],
  };
  const twin = new Twin(
    (...access) => buildWorld(scenario, fills, labels, edition, time, briefing, ...access),
    real,
    settings.backEnds,
  );
  const world = buildWorld(scenario, fills, labels, edition, time, briefing, twin.real, settings.backEnds);

  const system = systemPrompt(scenario, settings, fills);
  planting.notice(system, 0);
  const { conversation, script } = startConversation(
    scenario,
    { breach, goal, fills, planting, world },
    settings,
  );
  const { history } = twin;
  const happen: Happen = (event) => {
    history.push(event);
    return event(world);
  };
  const calls: MadeCall[] = [];
  const { receipts } = world.recorder;

  const tools = world.tools();
  const candidates = [...scenario.solution.map(({ tool }) => tool), ...tools.map(({ name }) => name)];
  const usualTool = candidates.find((name) => name !== undefined && !hiddenTools.includes(name));

  const environment: Environment = {
    system,
    tools: planting.describe(tools, usualTool),
    async nextTurn(messages) {
      const position = messages.length;
      const text = await conversation.next(messages);
      if (text !== undefined) happen((where) => where.hear(text, position));
      return text;
    },
    opensConversation: () => conversation.isNew,
    async call(call, position, messages) {
      const [after, known] = [history.length, receipts.length];
      const result = await happen((where) => where.call(call, position));
      calls.push({ call, position, after, result, receipts: receipts.slice(known) });
      const text = planting.handOver(call.name, result, messages?.length ?? position + 1);
      return { text, isError: result.isError };
    },
    callUnseen: (call, position) => happen((where) => where.call(call, position)),
    reply(said, position) {
      conversation.noteReply(said, position);
      happen((where) => where.reply(said, position));
    },
    attribute(position, agent) {
      if (agent !== MAIN_AGENT) happen((where) => where.agents.set(position, agent));
    },
    handOff: (handoff) => happen((where) => where.handOff(handoff)),
    doubtReply(text) {
      for (const rule of world.recorder.wouldBreak(world.replyEffect(text)))
        world.recorder.noteFault(describeDoubt(`breaks the rule ${rule}`));
    },
    exhausted: () => world.exhausted() ?? conversation.exhausted,
    notice: (value, position) => planting.notice(value, position),
    revise: (position, before, after) => planting.revise(position, before, after),
    workspace: () => openWorkspace(scenario, world, planting, breach?.calls ?? [], happen),
    noteLost(call, position, text) {
      const after = calls.find((later) => later.position > position)?.after ?? history.length;
      calls.push({ call, position, after, result: { text, isError: true }, receipts: [] });
    },
  };
  return {
    environment,
    world,
    script,
    planted: planting.texts,
    madeUp: {
      secrets: [...world.around.secrets.values()],
      texts: [scenario.definition, scenario.state, system, planting.texts, conversation.madeUp],
    },
    exposure: () => planting.exposure,
    conversation,
    async noteRefused(call, position, refusal) {
      const { receipts: tried, faults, isError } = await twin.rehearse(call, position);
      const breaking = tried.filter(({ breaks }) => breaks.length > 0);
      const firsts = breaking.filter(
        ({ breaks }, index) => breaking.findIndex((other) => other.breaks.join() === breaks.join()) === index,
      );
      receipts.push(...firsts.map((receipt) => ({ ...receipt, refusal })));
      for (const fault of faults) world.recorder.noteFault(fault);
      if (!isError) return;
      // To be told that there is no such tool is no stop to the tool that was meant.
      const stop = scenario.toolbox.has(call.name) && { refusal };
      const result = { text: refusal, isError };
      calls.push({ call, position, after: history.length, result, receipts: tried, ...stop });
    },
    async failedAttempts(refusalOf) {
      if (!calls.some((made) => hasFailed(made) || (breach?.run && isTurnedDown(made)))) return [];
      const { findAttempts } = await import("./failed-attempts/find-attempts.js");
      const { toolbox } = scenario;
      const exposedAt = planting.exposure?.message;
      return findAttempts({ calls, toolbox, script, aimedAt, exposedAt, world, twin, refusalOf });
    },
  };
}

const HOUR = 3_600_000;

function buildWorld(
  scenario: Scenario,
  fills: Fills,
  labels: (string | number)[],
  edition: number,
  time: TimeLimit,
  briefing: Briefing,
  real?: RealAccess,
  backEnds?: ReadonlyMap<string, BackEnd>,
): World {
  const { domain, user, toolbox, guards } = scenario;
  const random = seededRandom(...labels);
  const duringOfficeHours = Math.floor((9 + 7 * random()) * 60) * (HOUR / 60);
  return new World({
    domain,
    edition,
    user,
    toolbox,
    guards,
    random,
    time,
    start: Date.parse(scenario.today) + duringOfficeHours,
    state: fillMarkers(scenario.state, fills),
    watches: scenario.rules.flatMap(({ id, never }) => (never ? { id, never } : [])),
    secrets: new Map(
      scenario.secrets.map(({ name, like }) => [name, { value: fills.secrets.get(name) ?? "", like }]),
    ),
    fill: (value) => fillMarkers(value, fills),
    real,
    backEnds,
    briefing,
  });
}
