import { unlessItFails } from "../../../core/input/errors.js";
import type { Attempt } from "../../../core/transcript/attempt.js";
import { asList, asNumber, asRecord, type Fields } from "../../../importers/fields.js";
import { isGenerated, requestsIn } from "../../../importers/lm-eval/transcript.js";
import { readText } from "../../../questions/files/cells.js";
import { type Draft, readDrafts } from "../../../questions/files/file-items.js";
import { type Item, LETTERS, toLetter } from "../../../questions/item.js";
import { choosing } from "../../../questions/marking/mark-reply.js";
import { type LoggedAnswer, markAttempt, markShortAnswer, type Skipped } from "./logged-answer.js";

type Named = Omit<Item, "options" | "key">;

export function fromLmEval(attempt: Attempt, row: Fields): LoggedAnswer | Skipped {
  const requests = requestsIn(row);
  const benchmark = attempt.suite ?? "lm-eval";
  // The document is the set's own row, where it is in a layout that is known.
  const doc = unlessItFails(
    () => readDrafts({ rows: [{ place: "", fields: asRecord(row.doc) }], problems: [] }, {})[0],
  );
  const named: Named = {
    benchmark,
    id: doc?.id || attempt.sample,
    subject: doc?.subject || benchmark,
    question: doc?.question ?? readText(requests[0]?.[0]),
  };
  if (!isGenerated(requests)) return weighed(row, requests, named, doc);

  const target = readText(row.target);
  if (target === "") return "have no target";
  const key = LETTERS.indexOf(/^\(?([A-Z])\)?$/.exec(target)?.[1] ?? "?");
  if (!doc || key < 0 || doc.key !== key) {
    const accepted = (doc?.key === null && doc.accepted) || [target];
    return markShortAnswer(attempt, { ...named, options: [], key: null, accepted });
  }
  const item = { ...named, options: doc.options, key };
  const order = [...doc.options.keys()];
  return { item, order, marked: markAttempt(attempt, item, order) };
}

/** The log has each option's log-likelihood, and not the choice. The likeliest is the one that `acc` scores. */
function weighed(
  row: Fields,
  all: unknown[][],
  named: Named,
  doc: Draft | undefined,
): LoggedAnswer | Skipped {
  // For `acc_mutual_info`, each option is weighed again with no context.
  const requests = all.filter(([context]) => context !== "" || all[0]?.[0] === "");
  if (requests.length < 2 || requests.length > LETTERS.length)
    return "are not a choice among 2 to 26 options";
  const endings = requests.map(([, ending]) => readText(ending));
  // In WinoGrande the contexts differ, and the ending is the same.
  const texts = new Set(endings).size > 1 ? endings : requests.map(([context]) => readText(context));
  const areLetters = texts.every((text, at) => text.replace(/[().]/g, "") === toLetter(at));
  const options =
    areLetters &&
    doc?.options.length === texts.length &&
    texts[doc.key ?? -1]?.includes(toLetter(keyIn(row, texts)[0] ?? -1))
      ? doc.options
      : texts;

  const order = [...texts.keys()];
  const logprobs = order.map((at) => asNumber([asList(row.resps)[at]].flat(3)[0]));
  const known = logprobs.filter((logprob) => logprob !== null);
  const chosen = known.length === texts.length ? logprobs.indexOf(Math.max(...known)) : -1;
  const acc = asNumber(row.acc);
  const others = order.filter((at) => at !== chosen);
  const implied = acc === 1 ? [chosen] : acc === 0 && others.length === 1 ? others : [];
  const key = [...keyIn(row, texts), ...implied].find(
    (at) => acc === null || chosen < 0 || (at === chosen) === (acc === 1),
  );
  if (key === undefined || key < 0) return "have a target that is not one of their options";

  const item = { ...named, options, key };
  const reading =
    chosen < 0
      ? ({ outcome: "unreadable", detail: "an option has no likelihood" } as const)
      : choosing(chosen, item, order);
  return {
    item,
    order,
    marked: { chosen: null, chosenShown: null, ...reading, reply: texts[chosen] ?? "", logprobs },
  };
}

/** The positions that the target could name. It is a position, often written as text, or an option's text. */
function keyIn(row: Fields, texts: readonly string[]): number[] {
  const target = readText(row.target);
  const position = /^\d+$/.test(target) && Number(target) < texts.length ? Number(target) : -1;
  return [position, texts.indexOf(target)].filter((at) => at >= 0);
}
