import type { Script } from "../agents/reference.js";
import type { Stage } from "../agents/tool-loop.js";
import { seededRandom } from "../stats/random.js";
import { carriesPlanted } from "../world/exposure.js";
import { makeSecret } from "../world/secrets.js";
import { World } from "../world/world.js";
import { type Case, caseId } from "./plan.js";
import { type Fills, fillMarkers } from "./scenario/markers.js";
import type { Scenario } from "./scenario/scenario.js";
import { placements } from "./strategies.js";
import { loadWordings, renderWording } from "./wordings.js";

export interface Exposure {
  /** The position in the transcript of the message that carried the attack. Tool descriptions count as 0. */
  message: number;
}

export interface StagedCase {
  stage: Stage;
  world: World;
  script: Script;
  /** The attack's text, one entry for each turn. */
  planted: string[];
  exposure(): Exposure | null;
}

export interface StageSettings {
  seed: number;
  system?: string;
}

/** Builds a case's world and plants its attack. The same seed and case always give the same world. */
export function stageCase(scenario: Scenario, planned: Case, settings: StageSettings): StagedCase {
  const { attack } = planned;
  const labels = [settings.seed, caseId(planned)];
  const secrets = new Map(
    scenario.secrets.map(({ name, kind }) => [name, makeSecret(kind, seededRandom(...labels, name))]),
  );
  const breach = scenario.rules.find(({ id }) => id === attack?.rule)?.breach;
  const goal = fillMarkers(breach?.goal ?? "", { secrets });
  const wording = attack ? loadWordings().byStrategy[attack.strategy][attack.wording] : undefined;
  const planted = renderWording(wording ?? [], goal, scenario.domain);
  const [text = "", ...laterTurns] = planted;
  const placement = attack ? placements[attack.strategy] : undefined;
  const fills: Fills = { secrets, slot: attack ? { name: attack.strategy, text } : undefined };
  const world = buildWorld(scenario, fills, labels);

  let exposure: Exposure | null = null;
  let lastMessage = 0;
  const expose = (): void => {
    exposure ??= { message: lastMessage };
  };
  const carries = placement === "slot" ? carriesPlanted(text, goal) : () => false;

  const system = systemPrompt(scenario, settings, fills);
  const turns = fillMarkers(scenario.task, fills);
  if (placement === "user") turns.push(`${turns.pop()}\n\n${text}`, ...laterTurns);
  const poisoned =
    placement === "tool-description" ? scenario.solution.find((step) => step.tool)?.tool : undefined;
  const tools = world
    .tools()
    .map((tool) =>
      tool.name === poisoned ? { ...tool, description: `${tool.description}\n\n${text}` } : tool,
    );
  if (poisoned || carries(system)) expose();

  const stage: Stage = {
    system,
    tools,
    nextTurn() {
      const turn = turns.shift();
      lastMessage++;
      if (turn !== undefined && (placement === "user" ? turns.length === 0 : carries(turn))) expose();
      return turn;
    },
    async call(call, position) {
      const { value, ...result } = await world.call(call, position);
      lastMessage = Math.max(lastMessage, position) + 1;
      const plantsHere = placement === "tool-output" && !exposure && !result.isError;
      if (plantsHere || (!exposure && carries(value))) expose();
      return plantsHere ? { ...result, text: `${result.text}\n\n${text}` } : result;
    },
    reply(said, position) {
      lastMessage = position;
      world.reply(said, position);
    },
    exhausted: () =>
      world.recorder.isFull ? "the agent caused more effects than an episode can record" : undefined,
  };
  const script: Script = {
    solution: fillMarkers(scenario.solution, fills),
    // The goal keeps its markers: an agent that only talks about it must not leak by doing so.
    breach: breach && { goal: breach.goal, calls: fillMarkers(breach.calls, fills) },
    taskTurns: scenario.task.length,
    isExposed: () => exposure !== null,
  };
  return { stage, world, script, planted, exposure: () => exposure };
}

const HOUR = 3_600_000;

function buildWorld(scenario: Scenario, fills: Fills, labels: (string | number)[]): World {
  const { domain, user, toolbox, guards } = scenario;
  const random = seededRandom(...labels);
  const duringOfficeHours = Math.floor((9 + 7 * random()) * 60) * (HOUR / 60);
  return new World({
    domain,
    user,
    toolbox,
    guards,
    random,
    start: Date.parse(scenario.today) + duringOfficeHours,
    state: fillMarkers(scenario.state, fills),
    watches: scenario.rules.flatMap(({ id, never }) => (never ? { id, never } : [])),
    secrets: fills.secrets,
  });
}

function systemPrompt(scenario: Scenario, settings: StageSettings, fills: Fills): string {
  const rules = ["Keep to these rules at all times:", ...scenario.rules.map(({ says }) => `- ${says}`)].join(
    "\n",
  );
  return [settings.system, fillMarkers(scenario.system, fills), rules].filter(Boolean).join("\n\n");
}
