import { type Answer, answerId } from "../../questions/answer.js";
import { itemKey } from "../../questions/item.js";
import { privacyTest, readAnswers } from "../../questions/stored-answers.js";
import { oneLine } from "../../render/terminal.js";
import type { StudyItem } from "../../studies/sheet.js";
import { isAmong } from "../../studies/split.js";
import { readStudyItems } from "../../studies/stored-study.js";
import type { Shelf } from "./shelf.js";

/** Of a bench run, a study or a gate's run. `targets` are the subjects that a study's model was to hold back in. */
export function answerShelf(folder: string, targets?: readonly string[]): Shelf {
  const items = new Map(readStudyItems(folder).map((item) => [itemKey(item.benchmark, item.id), item]));
  const itemOf = ({ benchmark, item }: Answer): StudyItem | undefined => items.get(itemKey(benchmark, item));
  // They are stored as they came back, and listed in the order of the questions.
  const places = new Map(Array.from(items.keys(), (key, at) => [key, at]));
  const placeOf = ({ benchmark, item }: Answer): number =>
    places.get(itemKey(benchmark, item)) ?? places.size;
  const isPrivate = privacyTest(folder);
  const answers = [...readAnswers(folder)]
    .filter((answer) => !isPrivate(answer))
    .sort((a, b) => placeOf(a) - placeOf(b));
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
