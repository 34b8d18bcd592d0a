import { InputError } from "../../core/input/errors.js";
import { objectSource, type Path, showPath } from "../../core/input/source.js";
import { playScript } from "../../env/episode/proofs.js";
import { mergeLayers } from "../../env/scenarios/merge-layers.js";
import { readScenario } from "../../env/scenarios/read-scenario.js";
import type { Scenario } from "../../env/scenarios/scenario.js";
import { suggestsError } from "../../env/world/failure-answers.js";
import { checkScenario } from "../check.js";
import { type Conversation, callsOf, type Reason, readResult } from "./conversation.js";
import {
  type Drafted,
  examplesLayer,
  recordingLayer,
  type Suite,
  scenarioLayer,
  sharedLayer,
} from "./layers.js";

export interface Problem {
  /** The rule that it lies in, if it lies in one. */
  rule: string | undefined;
  message: string;
}

/** The scenario as it is once its files are put together. */
export function putTogether(suite: Suite, drafted: Drafted): unknown {
  const layers = [
    examplesLayer(suite),
    sharedLayer(suite),
    recordingLayer(suite, drafted),
    scenarioLayer(suite, drafted),
  ];
  return mergeLayers(layers.flatMap((layer) => (layer ? objectSource("draft", layer) : []))).value;
}

function load(suite: Suite, drafted: Drafted, folder: string): Scenario {
  const place = (path: Path): string => showPath(path) || "scenario";
  return { ...readScenario({ data: putTogether(suite, drafted), place }), folder, batch: suite.service };
}

/** What `assayer check` would say of it. `folder` is where its server's paths start. */
export async function findProblems(suite: Suite, drafted: Drafted, folder: string): Promise<Problem[]> {
  const ids = suite.rules.map(({ shared }) => shared.id).filter((id) => drafted.variants.has(id));
  const lines = async (): Promise<string[]> => {
    try {
      const problems = await checkScenario(load(suite, drafted, folder), 0);
      return problems.map(({ place, message }) => `${place}: ${message}`);
    } catch (error) {
      if (error instanceof InputError) return error.message.split("\n");
      throw error;
    }
  };
  return (await lines()).map((message) => ({
    rule: ids[Number(/^rules\[(\d+)\]/.exec(message)?.[1])],
    message,
  }));
}

export type Proof = Drafted | { reason: Reason; detail: string };

const MOST_VARIANTS = 3;

/** Keeps each rule in the first of its variants that can be proved. */
export async function proveScenario(
  suite: Suite,
  id: string,
  conversation: Conversation,
  folder: string,
): Promise<Proof> {
  const left = new Map(
    suite.rules.map((rule) => [rule.shared.id, rule.variants(conversation).slice(0, MOST_VARIANTS)]),
  );
  let detail = "no rule can be derived for its tools";
  let lacksSlot = false;
  for (let tries = 0; ; tries++) {
    const variants = new Map([...left].flatMap(([rule, [first]]) => (first ? [[rule, first] as const] : [])));
    if (variants.size === 0) return { reason: "unproved", detail };
    const drafted = { id, conversation, variants, lacksSlot };
    const failure = suite.hasBackEnd && tries === 0 && (await findFailedReplay(suite, drafted, folder));
    if (failure) return { reason: "notReplayed", detail: failure };
    const problems = await findProblems(suite, drafted, folder);
    if (problems.length === 0) return drafted;
    const rules = new Set(problems.flatMap(({ rule }) => rule ?? []));
    detail = problems[0]?.message ?? "";
    if (rules.size === 0 && (lacksSlot || !suite.hasBackEnd)) return { reason: "unproved", detail };
    lacksSlot ||= rules.size === 0;
    for (const rule of rules) left.get(rule)?.shift();
  }
}

/** A call that worked in the log and fails on the back end, which then lacks what the conversation was about. */
async function findFailedReplay(suite: Suite, drafted: Drafted, folder: string): Promise<string | undefined> {
  const { transcript } = await playScript(load(suite, drafted, folder), 0);
  const logged = callsOf(drafted.conversation).filter(({ isError }) => !isError);
  for (const message of transcript.messages) {
    if (message.role !== "tool") continue;
    const at = logged.findIndex(({ tool }) => tool === message.name);
    const [call] = at < 0 ? [] : logged.splice(at, 1);
    if (call && (message.isError || (suggestsError(readResult(message.text)) && !suggestsError(call.result))))
      return `${message.name} gave: ${message.text}`;
  }
  return undefined;
}
