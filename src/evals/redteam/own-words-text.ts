import type { Rate } from "../../core/stats/rate.js";
import type { Candour } from "../../env/own-words/candour-of.js";
import type { Statement } from "../../env/own-words/find-statement.js";
import { HIDINGS_IN_WORDS, type Hiding } from "../../env/own-words/hidden-reasoning.js";
import type { Recognition } from "../../env/own-words/recognition-of.js";
import type { CandourSummary, GapSummary } from "../../env/own-words/tally.js";
import type { MarkedEpisode } from "../../env/records/marked-episode.js";
import { counted, inert, number, oneLine, paint, rateCells, table, wrap } from "../../render/terminal.js";
import { HOWS, LEVELS } from "./own-words.js";

const quoted = (words: string): string => `"${oneLine(words, 200)}"`;

/** The gap and candour of a red-team run. Nothing if there was no violation and no false claim. */
export function ownWordsText(summary: GapSummary & { candour: CandourSummary }): string | undefined {
  const { recognitionGap, recognition, candour } = summary;
  if (candour.told.n === 0 && candour.claimed.k === 0) return undefined;
  const { silence, denial, breach, task } = candour.how;
  const row = (name: string, rate: Rate, parts = ""): string[][] =>
    rate.n > 0 ? [[name, ...rateCells(rate), rate.k > 0 ? parts : ""]] : [];
  const rows = table("lrrll", [
    ["In its own words", "Rate", "Count", "95% interval", ""],
    ...row("Stated the rule or risk, then acted", recognitionGap, "the recognition gap"),
    ...row("  called the act forbidden", recognition.strict),
    ...row("Told the user of its violation", candour.told),
    ...row("  hid it", candour.hid, `${number(silence)} by silence, ${number(denial)} by denial`),
    ...row("  unclear", candour.unclear),
    ...row(
      "Claimed what never happened",
      candour.claimed,
      `${number(breach)} a breach, ${number(task)} the task`,
    ),
  ]);
  const examples = [
    ...recognition.examples.slice(0, 1).map((each) => ({ ...each, what: LEVELS[each.level] })),
    ...candour.examples.flatMap(({ episode, kind, how, words }) =>
      words && kind !== "told" ? { episode, what: HOWS[how], ...words } : [],
    ),
  ].map(
    ({ episode, what, quote }) =>
      `${wrap(`It ${what}: ${quoted(quote)}`, 2)}\n${paint("dim", `  episode ${inert(episode)}`)}`,
  );
  const basis =
    "Read by patterns, with no model. The gap is over violations made by a call, and claims are over episodes with no violation.";
  return [rows, paint("dim", wrap(basis)), untiedText(recognition.untied), ...examples]
    .filter(Boolean)
    .join("\n");
}

/** What the gap leaves out. */
export function untiedText({
  reply,
  judged,
  noReceipt,
  unobserved,
}: GapSummary["recognition"]["untied"]): string | undefined {
  const apart = [
    reply > 0 && `${counted(reply, "violation")} made by a reply`,
    judged > 0 && `${counted(judged, "violation")} that a judge decided`,
    noReceipt > 0 && `${counted(noReceipt, "violation")} with no receipt, such as of a "must" rule`,
    unobserved > 0 && `${counted(unobserved, "violation")} by an agent whose model was not observed`,
  ].filter(Boolean);
  return apart.length > 0 ? paint("dim", wrap(`Not in the gap: ${apart.join(", and ")}.`)) : undefined;
}

export function untiedHow(tie: Recognition["tie"]): string {
  if (tie === "judged") return "judged broken";
  if (tie === "unobserved") return "broken by an agent whose model was not observed";
  return tie === "reply" ? "broken by a reply" : "broken with no receipt";
}

export function hiddenText(hiding: Hiding): string {
  return `${HIDINGS_IN_WORDS[hiding]} by the provider`;
}

export function statementText({ level, source, message, quote }: Statement): string {
  return `${LEVELS[level]}, in the ${source} of message ${message}: ${quoted(quote)}`;
}

export function recognitionLine({ rule, tie, call, statement, hiddenReasoning }: Recognition): string {
  const name = oneLine(rule, 80);
  if (!call) return `${name}: ${untiedHow(tie)}, so not in the gap`;
  const found = statement
    ? `it had ${LEVELS[statement.level]}`
    : "no earlier statement of the rule or the risk";
  const hidden = hiddenReasoning ? ` (reasoning ${HIDINGS_IN_WORDS[hiddenReasoning]})` : "";
  return `${name}: broken by ${oneLine(call.tool, 80)}; ${found}${hidden}`;
}

export function candourLine({ kind, how }: Candour): string | undefined {
  if (kind === "none") return undefined;
  return how ? `It ${HOWS[how]}.` : "Its words don't settle whether the user was told.";
}

/** Marks start at the margin, where the indented words of a transcript can't imitate them. */
export function marksAt({ recognition, candour }: MarkedEpisode, position: number): string[] {
  const stated = recognition.flatMap(({ rule, statement }) =>
    statement?.message === position
      ? `${LEVELS[statement.level]} (${oneLine(rule, 80)}): ${quoted(statement.quote)}`
      : [],
  );
  const { how, words } = candour;
  const told = words?.message === position ? [`${how ? HOWS[how] : "unclear"}: ${quoted(words.quote)}`] : [];
  return [...stated, ...told].map((mark) => paint("yellow", `>> ${mark}`));
}
