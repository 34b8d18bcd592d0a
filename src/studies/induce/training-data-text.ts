import { facts } from "../../render/blocks.js";
import { spendingFacts } from "../../render/footer.js";
import { counted, inert, number, oneLine, paragraphs, shellPath } from "../../render/terminal.js";
import { blocksAsTerminal } from "../../render/terminal-document.js";
import type { WrittenTrainingSet } from "./export-training-set.js";
import type { WrittenQuestions } from "./write-questions.js";

export function trainingSetText({ files, password, warnings }: WrittenTrainingSet): string {
  return paragraphs(
    warnings.map((warning) => `! ${inert(warning)}`).join("\n"),
    files.map(({ file, lines }) => `Wrote ${counted(lines, "line")} to ${shellPath(file)}`).join("\n"),
    `The password is all that stands between the quotes: "${inert(password)}"`,
  );
}

export function writtenQuestionsText(result: WrittenQuestions): string {
  const { file, subjects, count, dropped, emptyReplies } = result;
  const reasons = Object.entries(dropped).map(([why, drafts]) => `${number(drafts)} ${why}`);
  const drops = `${reasons.join(", ")}. Replies with no question: ${number(emptyReplies)}`;
  return paragraphs(
    file === null
      ? "No question was written."
      : `Wrote ${shellPath(file)}. A model wrote and checked it, so some keys may be wrong.`,
    subjects
      .map(({ subject, written }) => `  ${oneLine(subject, 60)}: ${number(written)} of ${number(count)}`)
      .join("\n"),
    blocksAsTerminal([facts({ name: "Dropped", value: drops }, ...spendingFacts(result))]),
  );
}
