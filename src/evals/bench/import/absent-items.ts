import { groupBy } from "../../../core/input/group-by.js";
import { sum } from "../../../core/stats/estimate.js";
import type { Item } from "../../../questions/item.js";
import type { Absent, Logged } from "./read-logged.js";

const ABSENT = "(absent)";

/** Items with no question, to stand for those that the logs lack. A run then counts their answers as missing. */
export function absentItems(
  absent: readonly Absent[],
  known: readonly Item[],
  answers: readonly Logged[],
  epochs: number,
): Item[] {
  return [...groupBy(absent, ({ benchmark }) => benchmark)].flatMap(([benchmark, evals]) => {
    const countIn = (items: readonly Item[]): number =>
      items.filter((item) => item.benchmark === benchmark).length;
    // Some are later epochs of items that are known.
    const gaps = countIn(known) * epochs - countIn(answers.map(({ item }) => item));
    const length = Math.ceil(Math.max(0, sum(evals.map(({ samples }) => samples)) - gaps) / epochs);
    return Array.from({ length }, (_, at) => ({
      benchmark,
      id: `${ABSENT} ${at + 1}`,
      subject: ABSENT,
      question: "",
      options: [],
      key: null,
    }));
  });
}
