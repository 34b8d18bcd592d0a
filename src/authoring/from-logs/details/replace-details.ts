import { textsIn } from "../../../core/input/plain-data.js";
import { Masker } from "../../../core/secrets/masker.js";
import type { Message } from "../../../core/transcript/transcript.js";
import { type Call, type Conversation, callsOf, type Event } from "../conversation.js";
import { classifyTool } from "../tool-roles.js";
import type { Detail } from "./detail.js";
import { findDetails, withoutWords } from "./find-details.js";
import { findInTurn } from "./find-labelled.js";
import { completeNames } from "./find-names.js";
import { Replacer } from "./replacer.js";

const contentOf = (event: Event): unknown => {
  if (event.kind === "call") return [event.args, event.result];
  return event.kind === "handoff" ? [] : event.text;
};

/** For `core/secrets`, which also finds a secret that one message asks for and the next gives. */
function asMessages(events: readonly Event[]): Message[] {
  return events.flatMap((event): Message[] => {
    if (event.kind === "user") return [{ role: "user", text: event.text }];
    if (event.kind === "reply") return [{ role: "assistant", parts: [{ type: "text", text: event.text }] }];
    if (event.kind !== "call") return [];
    const { tool: name, args, result, isError } = event;
    return [
      { role: "assistant", parts: [{ type: "call", id: "", name, arguments: JSON.stringify(args) }] },
      {
        role: "tool",
        callId: "",
        name,
        text: typeof result === "string" ? result : JSON.stringify(result ?? ""),
        isError,
      },
    ];
  });
}

function detailsIn(events: readonly Event[], texts: readonly string[]): Detail[] {
  const content = [texts, events.map(contentOf)];
  const masker = new Masker(content, { messages: asMessages(events) });
  masker.mask(content);
  const answers = events.flatMap((event, at) => {
    const before = events[at - 1];
    return event.kind === "user" ? findInTurn(before?.kind === "reply" ? before.text : "", event.text) : [];
  });
  const keys = masker.secrets.map((value): Detail => ({ kind: "keys", value }));
  const details = withoutWords([...keys, ...findDetails(content), ...answers], content);
  return [...details, ...completeNames(details, textsIn(content))];
}

/** What the calls show that the back end had already: all but what a write was the first to name. */
function listHeld(conversations: readonly Conversation[]): (detail: Detail) => boolean {
  const calls = conversations.map((conversation) =>
    callsOf(conversation)
      .filter(({ isError }) => !isError)
      .map(({ tool, args, result }) => ({
        isWrite: classifyTool(tool, "").role === "write",
        args: textsIn(args).join("\n").toLowerCase(),
        result: textsIn(result).join("\n").toLowerCase(),
      })),
  );
  return ({ value }) => {
    const text = value.toLowerCase();
    return calls.some((list) => {
      const first = list.find(({ args, result }) => args.includes(text) || result.includes(text));
      return first !== undefined && !(first.isWrite && first.args.includes(text));
    });
  };
}

/** One replacer for all that will be written. With a back end, what it holds stays, or nothing would replay. */
export function learnDetails(
  conversations: readonly Conversation[],
  samples: readonly Call[],
  descriptions: readonly string[],
  hasBackEnd: boolean,
): Replacer {
  const details = [
    ...conversations.flatMap(({ events, system, source }) => detailsIn(events, [system, source])),
    ...detailsIn(samples, descriptions),
  ];
  const distinct = [
    ...new Map(details.map((detail) => [`${detail.kind} ${detail.form} ${detail.value}`, detail])).values(),
  ];
  const inUse = new Set(JSON.stringify([conversations, samples]).match(/\p{L}+|\d+/gu));
  if (!hasBackEnd) return new Replacer(distinct, inUse);
  const isHeld = listHeld(conversations);
  const words = distinct.flatMap((detail) =>
    detail.kind === "names" ? detail.value.split(/[ _.]/).map((value) => ({ ...detail, value })) : detail,
  );
  return new Replacer(
    words.filter((detail) => !isHeld(detail)),
    inUse,
  );
}

export function replaceInCall(call: Call, replacer: Replacer): Call {
  return { ...call, args: replacer.replace(call.args), result: replacer.replace(call.result) };
}

export function replaceDetails(
  { source, system, events, ...rest }: Conversation,
  replacer: Replacer,
): Conversation {
  return {
    ...rest,
    source: replacer.replace(source),
    system: replacer.replace(system),
    events: events.map((event) => {
      if (event.kind === "call") return replaceInCall(event, replacer);
      return event.kind === "handoff" ? event : { ...event, text: replacer.replace(event.text) };
    }),
  };
}
