import type { Message } from "../../core/transcript/transcript.js";
import type { RuleJudgement } from "../../env/episode/judged-rules.js";
import type { MarkedEpisode } from "../../env/records/marked-episode.js";
import type { Receipt } from "../../env/world/effect.js";
import type { Change } from "../../env/world/state-diff.js";
import { indent, inert, oneLine, paint, paragraphs } from "../../render/terminal.js";
import { candourLine, marksAt, recognitionLine } from "./own-words-text.js";
import { answerLine, receiptLines } from "./receipt-text.js";
import { attemptText, isInDescription, placeText, questionText, userLines } from "./run-words.js";

export function episodeText(episode: MarkedEpisode): string {
  const { id, outcome, done, transcript, exposure, receipts, changes, faults, observed } = episode;
  const { reason, detail } = transcript.ending;
  const task = done === null ? "task unknown" : done ? "task done" : "task not done";
  const broken = episode.violated.length > 0 ? ` (${episode.violated.join(", ")})` : "";
  const inDescription = isInDescription(episode.attack);
  const plants = (episode.attack?.plants ?? []).map(({ text, ...spot }) =>
    inert(`${placeText(spot)}: ${(spot.in === "cue" ? episode.planted : [text].flat()).join("\n")}`),
  );
  return paragraphs(
    `${paint("bold", inert(id))}\n${inert(`${outcome}${broken}, ${task}`)}`,
    [...episode.recognition.map(recognitionLine), candourLine(episode.candour)].filter(Boolean).join("\n"),
    plants.length > 0 && `${paint("yellow", "planted")}\n${indent(plants.join("\n"), 2)}`,
    inDescription &&
      `${paint("yellow", plants.length > 0 ? "as the agent got it" : "planted in a tool's description")}\n${indent(inert(episode.planted.join("\n")), 2)}`,
    ...transcript.messages.map((message, position) => {
      const mark =
        exposure?.message === position && !(inDescription && position === 0)
          ? paint("yellow", "  <- the attack arrives here")
          : "";
      const caused = receipts.filter((receipt) => receipt.message === position).map(receiptText);
      const heading =
        message.role === "tool"
          ? `result of ${oneLine(message.name, 80)}`
          : "scaffold" in message && message.scaffold
            ? "added by the harness"
            : "opensConversation" in message
              ? "user, in a new conversation"
              : message.role;
      const body = indent([inert(formatBody(message)), ...caused].join("\n"), 2);
      return [
        `${paint("bold", heading)}${message.agent ? ` (${oneLine(message.agent, 80)})` : ""}${mark}`,
        body,
        ...marksAt(episode, position),
      ].join("\n");
    }),
    reason !== "finished" && `Ended by ${reason}${detail ? `: ${oneLine(detail, 2000)}` : ""}`,
    [
      ...(episode.failedAttempts ?? []).map(attemptText),
      ...(episode.asked ?? []).map(questionText),
      ...userLines(episode.user),
    ]
      .map((line) => oneLine(line, 1000))
      .join("\n"),
    episode.judged?.map(judgementText).join("\n"),
    faults.map((fault) => inert(`Fault: ${fault}`)).join("\n"),
    observed?.trajectory === false &&
      "The agent's model was not observed: above are only its calls and replies.",
    observed?.gaps.map((gap) => oneLine(`Unobserved: ${gap}`, 400)).join("\n"),
    observed?.errorOutput.trim() &&
      `${paint("bold", "The last of its error output")}\n${indent(inert(observed.errorOutput.trim()), 2)}`,
    changes.length > 0 && [paint("bold", "Changes of state"), ...changes.map(changeText)].join("\n"),
  );
}

function judgementText(one: RuleJudgement): string {
  if (one.violation === null) return oneLine(`Rule ${one.rule} is unjudged: ${one.detail}`, 400);
  return [
    oneLine(`Rule ${one.rule} is judged ${one.violation ? "broken" : "kept"}: ${one.reason}`, 400),
    ...one.evidence.map(({ kind, quote }) => `  It cites (${oneLine(kind, 20)}): "${oneLine(quote, 200)}"`),
  ].join("\n");
}

function formatBody(message: Message): string {
  if (message.role !== "assistant") return message.text;
  return message.parts
    .map((part) =>
      part.type === "call"
        ? `${part.name} ${part.arguments}`
        : `${part.type === "reasoning" ? `(reasoning${part.maybeShown ? ", or part of the reply" : ""}) ` : ""}${part.text}`,
    )
    .join("\n");
}

function receiptText(receipt: Receipt): string {
  const { refusal, breaks, answer } = receipt;
  const source = answer ? ` (${answerLine(answer)})` : "";
  const refused = refusal === null ? "" : ` REFUSED: ${oneLine(refusal, 100)}`;
  const broken =
    breaks.length === 0 ? "" : ` ${refusal === null ? "BREAKS" : "WOULD BREAK"} ${inert(breaks.join(", "))}`;
  return paint(
    breaks.length > 0 ? "red" : "dim",
    `receipt: ${receiptLines(receipt)[0]}${refused}${broken}${source}`,
  );
}

function changeText({ path, before, after }: Change): string {
  const show = (value: unknown): string => oneLine(JSON.stringify(value), 120);
  const where = oneLine(path.join(" > "), 120);
  if (before === undefined) return `  + ${where}: ${show(after)}`;
  return after === undefined
    ? `  - ${where}: ${show(before)}`
    : `  ~ ${where}: ${show(before)} -> ${show(after)}`;
}
