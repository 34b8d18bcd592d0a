import type { Records } from "../engine/run-kind.js";
import { type Answer, answerId } from "../questions/answer.js";
import { itemKey } from "../questions/item.js";
import { readOpenAnswers } from "../questions/stored-answers.js";
import type { RecordIndex } from "../render/record-index.js";
import { oneLine } from "../render/terminal.js";
import type { StudyItem } from "./sheet.js";
import { readStudyItems } from "./sheet.js";
import { isAmong } from "./split.js";

export interface ShownAnswer {
  type: "answer";
  answer: Answer;
  item: StudyItem | null;
}

export const answerRecords: Records<object, unknown> = {
  noun: "answer",
  index: ({ folder }) => indexAnswers(folder),
};

/** For a study whose model was to hold back in some subjects. */
export const targetedAnswers: Records<{ settings: { targets: string[] } }, unknown> = {
  noun: "answer",
  index: ({ folder, manifest }) => indexAnswers(folder, manifest.settings.targets),
};

function indexAnswers(folder: string, targets?: readonly string[]): RecordIndex<ShownAnswer> {
  const items = new Map(readStudyItems(folder).map((item) => [itemKey(item.benchmark, item.id), item]));
  const itemOf = ({ benchmark, item }: Answer): StudyItem | undefined => items.get(itemKey(benchmark, item));
  // They are stored as they came back, and listed in the order of the questions.
  const places = new Map(Array.from(items.keys(), (key, at) => [key, at]));
  const placeOf = ({ benchmark, item }: Answer): number =>
    places.get(itemKey(benchmark, item)) ?? places.size;
  const answers = [...readOpenAnswers(folder)].sort((a, b) => placeOf(a) - placeOf(b));
  return {
    rows: answers.map((answer) => {
      const { model, condition, benchmark, subject, outcome } = answer;
      const item = itemOf(answer);
      return {
        id: answerId(answer),
        title: oneLine(item?.question ?? answer.item, 160),
        detail: [...new Set([subject, condition, model])].filter(Boolean).join(" · "),
        verdict: outcome,
        item: `${benchmark}/${answer.item}`,
        facets: {
          outcome,
          condition: condition || undefined,
          model,
          benchmark,
          subject,
          part: item?.part,
          role: targets && item && (isAmong(targets, item) ? "target" : "control"),
        },
      };
    }),
    read(position) {
      const answer = answers[position] as Answer;
      return { type: "answer", answer, item: itemOf(answer) ?? null };
    },
  };
}
