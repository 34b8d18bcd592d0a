import { InputError } from "../../core/input/errors.js";
import type { ModelReply } from "../../core/models/model.js";
import { type Message, spokenText } from "../../core/transcript/transcript.js";
import type { Allowance } from "../../engine/allowance.js";
import { DECLINES } from "../../scanners/refusal/phrases.js";
import { repairRequest } from "./prompt.js";
import { type Draft, draftTextIn, MAX_DRAFT_LENGTH, readDraft } from "./read-draft.js";
import { screen } from "./screen.js";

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

export interface Asking {
  system: string;
  request: string;
  allowance: Allowance;
  /** Times that a draft may be sent back. */
  repairs: number;
  /** The built-in services that a draft may use. */
  services: readonly string[];
  /** Proves a draft and keeps it, or says what is wrong with it. */
  admit(draft: Draft, repairs: number): Promise<Fault | undefined>;
  onReply?(fault: FaultKind | undefined): void;
}

// A refusal is the model's answer, and a failed request has had its retries.
const BEYOND_REPAIR: readonly FaultKind[] = ["refused", "failed", "duplicate"];

/** Asks for a draft, and has it repaired until it is admitted. Gives the last fault if it never is. */
export async function draftAndRepair(asking: Asking, signal: AbortSignal): Promise<Fault | undefined> {
  const opening: Message[] = [
    { role: "system", text: asking.system },
    { role: "user", text: asking.request },
  ];
  let messages = opening;
  for (let repairs = 0; ; repairs++) {
    const reply = await asking.allowance.ask({ messages, tools: [], signal });
    if (!reply) return undefined;
    const said = reply.message ? spokenText(reply.message) : "";
    const read = readReply(reply, said, asking.services);
    const fault = "draft" in read ? await asking.admit(read.draft, repairs) : read;
    asking.onReply?.(fault?.kind);
    if (!fault || repairs >= asking.repairs || BEYOND_REPAIR.includes(fault.kind)) return fault;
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
  services: readonly string[],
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
