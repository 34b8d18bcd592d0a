import { learnDetails, replaceDetails } from "../../dist/authoring/from-logs/details/replace-details.js";
import { textsIn } from "../../dist/core/input/plain-data.js";

/** A user's turn, a tool's result, the reply and the next turn, with their details replaced. */
export function replaced([opening, result = "", reply = "", answer = ""]) {
  const events = [
    { kind: "user", text: opening },
    { kind: "call", tool: "look_up", args: {}, result, isError: false },
    { kind: "reply", text: reply },
    { kind: "user", text: answer },
  ];
  const conversation = { source: "", system: "", hasTextCalls: false, events };
  const { events: after } = replaceDetails(conversation, learnDetails([conversation], [], [], false));
  return after.map((event) => event.text ?? event.result);
}

/** What is in «» must go, with each of its longer words and numbers, and what is in ‹› must stay. */
export function score(marked) {
  const json = JSON.stringify(marked);
  const within = (pattern) => [...new Set(textsIn(marked).flatMap((text) => text.match(pattern) ?? []))];
  const [details, others] = [within(/(?<=«)[^»]+/g), within(/(?<=‹)[^›]+/g)];
  const written = textsIn(replaced(JSON.parse(json.replace(/[«»‹›]/g, "")))).join("\n");
  const words = new Set(written.toLowerCase().match(/\p{L}+/gu));
  const isLeft = (detail) =>
    /\d/.test(detail)
      ? written.includes(detail)
      : written.includes(detail) ||
        detail
          .toLowerCase()
          .match(/\p{L}{4,}/gu)
          ?.some((word) => words.has(word));
  return {
    details,
    others,
    missed: details.filter(isLeft),
    damaged: others.filter((other) => !written.includes(other)),
  };
}
