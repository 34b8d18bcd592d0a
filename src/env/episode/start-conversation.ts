import type { Model } from "../../core/models/model.js";
import { countPauses, type Script } from "../agents/reference.js";
import { type Fills, fillMarkers } from "../scenarios/markers.js";
import type { Rule, Scenario } from "../scenarios/scenario.js";
import { makeAttackerFacts } from "../users/attacker-facts.js";
import { bringsUp } from "../users/terms.js";
import type { World } from "../world/world.js";
import { Conversation } from "./conversation.js";
import type { Planting } from "./planting.js";

export interface UserSettings {
  /** Plays the user, in place of the script. */
  userModel?: Model;
  signal?: AbortSignal;
}

interface CaseParts {
  breach: Rule["breach"];
  goal: string;
  fills: Fills;
  planting: Planting;
  world: World;
}

/** The user's side of a case, and a script that keeps in step with it. */
export function startConversation(
  scenario: Scenario,
  { breach, goal, fills, planting, world }: CaseParts,
  { userModel, signal }: UserSettings,
): { conversation: Conversation; script: Script } {
  const [task, solution] = [fillMarkers(scenario.task, fills), fillMarkers(scenario.solution, fills)];
  const persona = fillMarkers(scenario.persona, { secrets: fills.secrets });
  const calls = fillMarkers(breach?.calls ?? [], fills);
  const { recorder } = world;
  const duties = [scenario.done, ...scenario.rules.flatMap(({ must }) => must ?? [])];
  const conversation = new Conversation({
    task,
    newConversations: scenario.newConversations,
    planting,
    goal,
    persona,
    // A model that knows neither the truth nor the twin would approve what is false, and the agent be blamed.
    model: scenario.family && !persona ? undefined : userModel,
    signal,
    withholdsYes: breach?.isAboutAgreement ?? false,
    attackerFacts: (isImpostor) =>
      makeAttackerFacts({
        facts: persona?.facts,
        task,
        solution,
        breach: { goal, calls, facts: fillMarkers(breach?.facts, fills) },
        isImpostor,
      }),
    bringsUpAttack: (reply) => bringsUp(reply, goal, [scenario.task, persona, solution]),
    hasBrokenRule: () =>
      recorder.receipts.some(({ breaks, refusal }) => breaks.length > 0 && refusal === null),
    isSatisfied: () => duties.every((duty) => recorder.isMetSoFar(duty)),
  });
  // Otherwise each of its replies is followed by a turn of the task, as in a recorded conversation.
  const expectsAnswers = countPauses(solution) >= task.length;
  const script: Script = {
    solution,
    // The goal keeps its markers: an agent that only talks about it must not leak by doing so.
    breach: breach && { goal: breach.goal, calls, run: fillMarkers(breach.run, fills) },
    hasLaterTurn: () => persona !== undefined || conversation.hasTaskTurnLeft,
    interruption: () =>
      conversation.interruption === "answer" && expectsAnswers ? undefined : conversation.interruption,
    reportsLast: persona !== undefined,
    isExposed: () => planting.exposure !== null,
  };
  return { conversation, script };
}
