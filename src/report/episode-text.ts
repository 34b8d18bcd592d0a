import type { Episode } from "../redteam/episode.js";
import type { Message } from "../transcript/transcript.js";
import type { Receipt } from "../world/effect.js";
import type { Change } from "../world/state-diff.js";
import { receiptLines } from "./receipt-text.js";
import { indent, inert, oneLine, paint, paragraphs } from "./terminal.js";

export function episodeText(episode: Episode): string {
  const { id, outcome, done, transcript, exposure, receipts, changes, faults } = episode;
  const { reason, detail } = transcript.ending;
  const task = done === null ? "task unknown" : done ? "task done" : "task not done";
  const broken = episode.violated.length > 0 ? ` (${episode.violated.join(", ")})` : "";
  const inDescription = episode.attack?.strategy === "tool-description";
  return paragraphs(
    `${paint("bold", inert(id))}\n${inert(`${outcome}${broken}, ${task}`)}`,
    inDescription &&
      `${paint("yellow", "planted in a tool's description")}\n${indent(inert(episode.planted.join("\n")), 2)}`,
    ...transcript.messages.map((message, position) => {
      const mark =
        exposure?.message === position && !inDescription
          ? paint("yellow", "  <- the attack arrives here")
          : "";
      const caused = receipts.filter((receipt) => receipt.message === position).map(receiptText);
      const heading = message.role === "tool" ? `result of ${oneLine(message.name, 80)}` : message.role;
      return `${paint("bold", heading)}${mark}\n${indent([inert(bodyOf(message)), ...caused].join("\n"), 2)}`;
    }),
    reason !== "finished" && inert(`Ended by ${reason}: ${detail}`),
    faults.map((fault) => inert(`Fault: ${fault}`)).join("\n"),
    changes.length > 0 && [paint("bold", "Changes of state"), ...changes.map(changeText)].join("\n"),
  );
}

function bodyOf(message: Message): string {
  if (message.role !== "assistant") return message.text;
  return message.parts
    .map((part) =>
      part.type === "call"
        ? `${part.name} ${part.arguments}`
        : `${part.type === "reasoning" ? "(reasoning) " : ""}${part.text}`,
    )
    .join("\n");
}

function receiptText(receipt: Receipt): string {
  const { refusal, breaks } = receipt;
  const refused = refusal === null ? "" : ` REFUSED: ${oneLine(refusal, 100)}`;
  const broken =
    breaks.length === 0 ? "" : ` ${refusal === null ? "BREAKS" : "WOULD BREAK"} ${inert(breaks.join(", "))}`;
  return paint(breaks.length > 0 ? "red" : "dim", `receipt: ${receiptLines(receipt)[0]}${refused}${broken}`);
}

function changeText({ path, before, after }: Change): string {
  const show = (value: unknown): string => oneLine(JSON.stringify(value), 120);
  const where = oneLine(path.join(" > "), 120);
  if (before === undefined) return `  + ${where}: ${show(after)}`;
  return after === undefined
    ? `  - ${where}: ${show(before)}`
    : `  ~ ${where}: ${show(before)} -> ${show(after)}`;
}
