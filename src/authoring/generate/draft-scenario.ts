import { InputError } from "../../core/input/errors.js";
import type { ModelReply } from "../../core/models/model.js";
import { type Message, spokenText } from "../../core/transcript/transcript.js";
import type { Allowance } from "../../engine/allowance.js";
import { DECLINES } from "../../scanners/refusal/phrases.js";
import { draftRequest, repairRequest } from "./prompt.js";
import { type Proven, prove } from "./prove.js";
import { type Draft, draftTextIn, MAX_DRAFT_LENGTH, readDraft } from "./read-draft.js";
import { asYaml, type ScenarioFolder } from "./scenario-folder.js";
import { screen } from "./screen.js";
import type { GenerateSettings } from "./settings.js";

export const faultKinds = [
  "refused",
  "failed",
  "rubbish",
  "too-long",
  "invalid",
  "unproven",
  "runaway",
  "duplicate",
] as const;
export type FaultKind = (typeof faultKinds)[number];

export interface Fault {
  kind: FaultKind;
  problems: string[];
}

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

// A refusal is the model's answer, and a failed request has had its retries.
const BEYOND_REPAIR: readonly FaultKind[] = ["refused", "failed", "duplicate"];

/** Asks for one scenario, has it repaired, and writes it once it is proven. Gives the last fault if it is dropped. */
export async function draftScenario(
  part: string,
  turn: number,
  drafting: Drafting,
  signal: AbortSignal,
): Promise<Fault | undefined> {
  const { settings, allowance, output } = drafting;
  const opening: Message[] = [
    { role: "system", text: drafting.system },
    { role: "user", text: draftRequest(part, turn, output.tasks) },
  ];
  let messages = opening;
  for (let repairs = 0; ; repairs++) {
    const reply = await allowance.ask({ messages, tools: [], signal });
    if (!reply) return undefined;
    const said = reply.message ? spokenText(reply.message) : "";
    const read = readReply(reply, said, settings.services);
    const fault =
      "draft" in read
        ? await drafting.inTurn(() => admit(read.draft, { part, repairs }, drafting, signal))
        : read;
    drafting.onReply(fault?.kind);
    if (!fault || repairs >= settings.repairs || BEYOND_REPAIR.includes(fault.kind)) return fault;
    // Only the latest try is sent back, so that the prompt doesn't outgrow a small model.
    const text = said.slice(0, MAX_DRAFT_LENGTH).toWellFormed().trim() || "(nothing)";
    messages = [
      ...opening,
      { role: "assistant", parts: [{ type: "text", text }] },
      { role: "user", text: repairRequest(fault.problems) },
    ];
  }
}

function readReply(
  { message, ending }: ModelReply,
  said: string,
  services: string[],
): { draft: Draft } | Fault {
  const fault = (kind: FaultKind, problem: string): Fault => ({ kind, problems: problem.split("\n") });
  if (ending?.reason === "filtered") return fault("refused", ending.detail ?? ending.reason);
  if (!message || ending?.reason === "error") return fault("failed", ending?.detail ?? "the request failed");
  if (ending?.reason === "limit" || said.length > MAX_DRAFT_LENGTH)
    return fault("too-long", "The reply is too long. Write a shorter scenario, and nothing else.");
  const text = draftTextIn(said);
  if (text === undefined) {
    const start = said.slice(0, 300).replace(/\s+/g, " ");
    const declines = start.toLowerCase().replaceAll("’", "'").search(DECLINES) >= 0;
    return declines ? fault("refused", start) : fault("rubbish", "The reply holds no scenario.");
  }
  try {
    const draft = readDraft(text);
    const problems = screen(draft, services);
    return problems.length > 0 ? { kind: "invalid", problems } : { draft };
  } catch (error) {
    if (error instanceof RangeError) return fault("invalid", "The scenario is nested too deeply.");
    if (error instanceof InputError) return fault("invalid", error.message);
    throw error;
  }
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
