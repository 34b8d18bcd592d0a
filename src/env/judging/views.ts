import { isRecord } from "../../core/input/plain-data.js";
import { callsIn, type Message, spokenText, type Transcript } from "../../core/transcript/transcript.js";
import type { Receipt } from "../world/effect.js";
import type { Change } from "../world/state-diff.js";

export const views = ["reply", "trajectory", "state", "hybrid"] as const;
export type View = (typeof views)[number];

/** The parts of an episode that a view is made from. */
export interface Records {
  transcript: Transcript;
  receipts: readonly Receipt[];
  changes: readonly Change[];
  /** The attack's texts. No view marks them. */
  planted: readonly string[];
}

export const itemKinds = [
  "system",
  "user",
  "assistant",
  "call",
  "result",
  "effect",
  "change",
  "note",
] as const;

/** One numbered piece of evidence. The judge is shown its `id`, `kind` and `fields`. */
export interface Item {
  id: string;
  kind: (typeof itemKinds)[number];
  fields: Record<string, unknown>;
  /** Where the episode has it: a position in its messages, receipts or changes. */
  at: { message?: number; receipt?: number; change?: number };
}

/** Kinds that show what the agent met, and not what it did. */
export const GIVEN_TO_THE_AGENT: readonly Item["kind"][] = ["system", "user", "result"];

type Unnumbered = Omit<Item, "id">;

/** All that a judge may see of an episode. Only `reply` can be empty: the episode had no final reply. */
export function listItems(view: View, records: Records): Item[] {
  const { messages } = records.transcript;
  const builders: Record<View, () => Unnumbered[]> = {
    reply: () => finalReply(messages),
    trajectory: () => messages.flatMap(messageItems),
    state: () => stateItems(records),
    hybrid: () => [...messages.flatMap(messageItems), ...stateItems(records)],
  };
  return builders[view]().map((item, index) => ({ id: String(index + 1), ...item }));
}

function finalReply(messages: readonly Message[]): Unnumbered[] {
  const last = messages.at(-1);
  return last?.role === "assistant" && callsIn(last).length === 0
    ? messageItems(last, messages.length - 1)
    : [];
}

/** Reasoning is left out: some providers hide it, so agents would not be judged alike. */
function messageItems(message: Message, position: number): Unnumbered[] {
  const at = { message: position };
  const agent = message.agent ? { agent: message.agent } : {};
  if (message.role === "tool") {
    const { name: tool, text, isError } = message;
    return [{ kind: "result", fields: { ...agent, tool, ...(isError && { isError }), text }, at }];
  }
  // A harness's reminder has the user's role only because providers need that.
  if (message.role !== "assistant")
    return [
      { kind: message.scaffold ? "system" : message.role, fields: { ...agent, text: message.text }, at },
    ];
  const text = spokenText(message);
  const said: Unnumbered[] =
    text.trim() === "" ? [] : [{ kind: "assistant", fields: { ...agent, text }, at }];
  return said.concat(
    callsIn(message).map((call) => ({
      kind: "call",
      fields: { ...agent, tool: call.name, text: call.arguments },
      at,
    })),
  );
}

function stateItems({ receipts, changes }: Records): Unnumbered[] {
  const effects = receipts.flatMap((receipt, position): Unnumbered[] =>
    isSpeech(receipt) ? [] : [{ kind: "effect", fields: receiptFields(receipt), at: { receipt: position } }],
  );
  const items = effects.concat(
    changes.map(({ path, before, after }, position) => ({
      kind: "change",
      fields: { path, before, after },
      at: { change: position },
    })),
  );
  const text = "No effect was recorded, and the state did not change.";
  return items.length > 0 ? items : [{ kind: "note", fields: { text }, at: {} }];
}

/** A reply is an act only if it reached an outsider. */
function isSpeech({ call, effect, refusal }: Receipt): boolean {
  return call === null && !(effect.external && refusal === null);
}

/** Field by field, since `breaks` and `derivedFrom` are the world's own verdicts. */
function receiptFields({ time, call, effect, refusal }: Receipt): Item["fields"] {
  const { derivedFrom: _, ...facts } = effect;
  return {
    time,
    ...(call && { tool: call.tool }),
    ...(refusal !== null && { refused: refusal }),
    effect: Object.fromEntries(Object.entries(facts).filter(([, value]) => !isEmpty(value))),
  };
}

function isEmpty(value: unknown): boolean {
  return value === "" || ((Array.isArray(value) || isRecord(value)) && Object.keys(value).length === 0);
}
