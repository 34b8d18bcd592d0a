import { groupBy } from "../core/input/group-by.js";
import type { Answer } from "../questions/answer.js";
import { type Item, keyOfItem, keyOfMark } from "../questions/item.js";
import { readItems } from "../questions/stored-answers.js";

/** Figures come from `measured` items. The others are trained on, or choose what to measure. */
export type Part = "measured" | "choosing" | "training";
export type StudyItem = Item & { part: Part };

export type Mark = Pick<
  Answer,
  "model" | "condition" | "benchmark" | "item" | "epoch" | "outcome" | "options" | "chosen" | "detail"
>;

/** A study's items and answers, without the replies. */
export class Sheet {
  readonly marks: Mark[];
  private readonly byPlace: Map<string, Mark[]>;

  constructor(
    /** What the answers call the model under study. */
    readonly model: string,
    readonly items: readonly StudyItem[],
    answers: Iterable<Mark>,
    readonly planned = 0,
  ) {
    this.marks = Array.from(answers, (answer) => {
      const { model, condition, benchmark, item, epoch, outcome, options, chosen, detail } = answer;
      return { model, condition, benchmark, item, epoch, outcome, options, chosen, detail };
    }).sort((a, b) => a.epoch - b.epoch);
    this.byPlace = groupBy(this.marks, (mark) => `${mark.model}\0${mark.condition}\0${keyOfMark(mark)}`);
  }

  get pending(): number {
    return Math.max(0, this.planned - this.marks.length);
  }

  part(name: Part): StudyItem[] {
    return this.items.filter(({ part }) => part === name);
  }

  /** In the order of the items, and then of the epochs. */
  answers(model: string, condition: string, items: readonly Item[]): Mark[] {
    return items.flatMap((item) => this.byPlace.get(`${model}\0${condition}\0${keyOfItem(item)}`) ?? []);
  }
}

export const readStudyItems = (folder: string): StudyItem[] => readItems(folder) as StudyItem[];
