import type { Allowance } from "../../engine/allowance.js";
import { draftRequest } from "./prompt.js";
import { type Proven, prove } from "./prove.js";
import type { Draft } from "./read-draft.js";
import { draftAndRepair, type Fault, type FaultKind } from "./repair.js";
import { asYaml, type ScenarioFolder } from "./scenario-folder.js";
import type { GenerateSettings } from "./settings.js";

export interface Written extends Proven {
  id: string;
  file: string;
  /** The part of the policy that the model was asked to test. */
  part: string;
  repairs: number;
}

export interface Drafting {
  settings: GenerateSettings;
  system: string;
  allowance: Allowance;
  output: ScenarioFolder;
  /** Runs one task at a time, so that a draft is compared with all before it, and checks don't compete. */
  inTurn<Result>(task: () => Promise<Result>): Promise<Result>;
  onReply(fault: FaultKind | undefined): void;
  onWritten(scenario: Written): void;
}

/** Asks for one scenario, has it repaired, and writes it once it is proven. Gives the last fault if it is dropped. */
export function draftScenario(
  part: string,
  turn: number,
  drafting: Drafting,
  signal: AbortSignal,
): Promise<Fault | undefined> {
  const { settings, system, allowance, output, onReply } = drafting;
  return draftAndRepair(
    {
      system,
      request: draftRequest(part, turn, output.tasks),
      allowance,
      repairs: settings.repairs,
      services: settings.services,
      admit: (draft, repairs) => drafting.inTurn(() => admit(draft, { part, repairs }, drafting, signal)),
      onReply,
    },
    signal,
  );
}

async function admit(
  draft: Draft,
  origin: Pick<Written, "part" | "repairs">,
  { settings, output, onWritten }: Drafting,
  signal: AbortSignal,
): Promise<Fault | undefined> {
  signal.throwIfAborted();
  const twin = output.twinOf(draft);
  if (twin) return { kind: "duplicate", problems: [`It is nearly the same as ${twin}.`] };
  // What is proven is the very text that is written. Even the id matters: it seeds the secrets.
  const id = output.freeId(draft.id);
  const text = asYaml(id, draft, settings.model, origin.part);
  const verdict = await prove(text, settings.checkTimeout, signal);
  if ("problems" in verdict) return verdict;
  onWritten({ id, file: output.write(id, draft, text), ...origin, ...verdict });
  return undefined;
}
