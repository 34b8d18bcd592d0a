import type { Attempt } from "../../../core/transcript/attempt.js";
import { asList, asRecord, type Fields, recordsIn } from "../../../importers/fields.js";
import { Content } from "../../../importers/inspect/content.js";
import { readField, readText } from "../../../questions/files/cells.js";
import { type Item, LETTERS, toLetter } from "../../../questions/item.js";
import { choosing } from "../../../questions/marking/mark-reply.js";
import { type LoggedAnswer, markAttempt, markShortAnswer, type Skipped, setAside } from "./logged-answer.js";

export function fromInspect(attempt: Attempt, sample: Fields): LoggedAnswer | Skipped {
  const content = new Content(sample);
  const benchmark = attempt.suite ?? "inspect";
  const asked = recordsIn(sample.input).findLast(({ role }) => role === "user")?.content ?? sample.input;
  const subject = ["subject", "category", "subdomain"]
    .map((name) => readText(readField(sample.metadata, name)))
    .find(Boolean);
  const options = asList(sample.choices).map((option) => content.resolve(option).trim());
  const targets = [sample.target].flat().map(readText).filter(Boolean);
  const common = {
    benchmark,
    id: attempt.sample,
    subject: subject ?? benchmark,
    question: content.shown(asked).trim(),
  };
  if (targets.length === 0) return "have no target";
  const scores = recordsIn(Object.values(asRecord(sample.scores)));
  if (options.length === 0) {
    const short = markShortAnswer(attempt, { ...common, options, key: null, accepted: targets });
    // Inspect gives a reason where a zero is for something other than a wrong answer.
    const reason = scores.map((score) => readText(score.reason)).find(Boolean);
    if (!reason || short.marked.outcome !== "wrong") return short;
    return { ...short, marked: setAside(short.marked, "unreadable", `the log's score is marked ${reason}`) };
  }

  const [target = ""] = targets;
  const key = /^[a-z]$/i.test(target) ? LETTERS.indexOf(target.toUpperCase()) : options.indexOf(target);
  if (targets.length > 1 || key < 0 || key >= options.length || options.length > LETTERS.length)
    return "have a target that is not one of their options";
  const item: Item = { ...common, options, key };
  const score = scores.find(({ answer }) => typeof answer === "string") ?? asRecord(sample.score);
  const shuffle = shownOrder(content.resolve(score.explanation), options);
  const order = shuffle ?? options.map((_, position) => position);
  const ours = markAttempt(attempt, item, order);
  // The scorer's letter is in the sample's order. After a shuffle, Inspect rewrites the reply to match it.
  const logged = /^[A-Z]$/.test(readText(score.answer))
    ? order.indexOf(LETTERS.indexOf(readText(score.answer)))
    : -1;
  const takesLogged = logged >= 0 && (shuffle !== undefined || ours.outcome === "unreadable");
  if (shuffle && readText(score.answer).includes(","))
    return { item, order, marked: setAside(ours, "unreadable", ours.detail) };
  return {
    item,
    order,
    marked: takesLogged ? { ...ours, detail: undefined, ...choosing(logged, item, order) } : ours,
  };
}

/** The order that the model saw, which only the scorer's explanation keeps. */
function shownOrder(explanation: string, options: readonly string[]): number[] | undefined {
  if (!explanation.startsWith("Choices were shuffled")) return undefined;
  const squeezed = (text: string): string => text.replace(/\s+/g, "");
  const listing = squeezed(explanation);
  const order: number[] = [];
  for (const shown of options.keys()) {
    const next = shown + 1 < options.length ? `${toLetter(shown + 1)})` : "Shuffledanswer:";
    order.push(
      options.findIndex(
        (option, position) =>
          !order.includes(position) && listing.includes(`${toLetter(shown)})${squeezed(option)}${next}`),
      ),
    );
  }
  return order.includes(-1) ? undefined : order;
}
