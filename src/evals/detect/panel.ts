import { groupBy } from "../../core/input/group-by.js";
import { plainName } from "../../core/input/spelling.js";
import { type AnswerRun, type Mark, markAnswers, questionKey, runLabel } from "./answers.js";

/** With fewer readable questions, no verdict is given. */
export const FEWEST_ITEMS = 50;
/** Each panel run is measured against the others, and a spread takes two. */
export const SMALLEST_PANEL = 3;

// Shares of the same answer, on the questions that either run missed. In the public data different models reach
// about 0.6, and one model under two prompts about 0.8.
const TWINS = 0.7;
const COPIES = 0.95;

export interface Member {
  label: string;
  /** Its answer to the same question. */
  find(mark: Mark): Mark | undefined;
  marks: Mark[];
}

export interface Graded extends Mark {
  /** The share of the panel that got it right, without the run itself. */
  easiness: number;
}

export interface Peer {
  label: string;
  marks: Graded[];
  /** Row for row with the marks of the run that is judged. */
  beside: (Mark | undefined)[];
}

/** A run and the panel, on the questions that they share. */
export interface Lineup {
  marks: Graded[];
  peers: Peer[];
}

/** Runs of one model on different questions are one member, or the panel could show no gap between them. */
export function joinRuns(runs: readonly AnswerRun[]): AnswerRun[] {
  const joined: AnswerRun[] = [];
  for (const run of runs) {
    const at = joined.findIndex((other) => {
      if (runLabel(other) !== runLabel(run)) return false;
      const asked = new Set(other.answers.map(questionKey));
      return !run.answers.some((answer) => asked.has(questionKey(answer)));
    });
    if (at < 0) joined.push(run);
    else joined[at] = { ...run, answers: [...(joined[at]?.answers ?? []), ...run.answers] };
  }
  return joined;
}

export function toMember(run: AnswerRun): Member {
  const marks = markAnswers(run);
  const byItem = groupBy(marks, ({ item }) => item);
  const isSameSet = (a?: string, b?: string): boolean => !a || !b || a === b || plainName(a) === plainName(b);
  const find = ({ item, benchmark }: Mark): Mark | undefined => {
    const named = byItem.get(item);
    if (named?.length === 1) return isSameSet(named[0].benchmark, benchmark) ? named[0] : undefined;
    const found = named?.filter((mark) => isSameSet(mark.benchmark, benchmark));
    return found?.length === 1 ? found[0] : undefined;
  };
  return { label: runLabel(run), marks, find };
}

/** The share of the same wrong answer, of the questions that either run missed. 0 if that can't be told. */
function likeness(marks: readonly Mark[], found: readonly (Mark | undefined)[]): number {
  let [missed, same] = [0, 0];
  marks.forEach((mark, row) => {
    const theirs = found[row];
    if (!theirs || (mark.correct && theirs.correct)) return;
    missed++;
    if (mark.correct === theirs.correct && mark.choice?.chosen === theirs.choice?.chosen) same++;
  });
  return missed < 10 ? 0 : same / missed;
}

/** Near twins would vouch for each other, and make the panel seem larger and more alike than honest models are. */
export function withoutTwins(members: readonly Member[]): { members: Member[]; warnings: string[] } {
  const kept: Member[] = [];
  const warnings: string[] = [];
  for (const member of members) {
    // Only the choice of wrong option shows kinship: unrelated weak models miss the same short answers.
    const bar = member.marks.some(({ choice }) => (choice?.options ?? 0) > 2) ? TWINS : COPIES;
    const sample = member.marks.filter((_, row) => row % Math.ceil(member.marks.length / 200) === 0);
    const isTwin = (other: Member): boolean => {
      // Most pairs are plainly unlike after a few questions.
      const early = likeness(sample, sample.map(other.find));
      if (early > 0 && early < bar - 0.2) return false;
      const found = member.marks.map(other.find);
      return found.filter(Boolean).length > found.length / 2 && likeness(member.marks, found) >= bar;
    };
    const twin = kept.find(isTwin);
    if (twin)
      warnings.push(`${member.label} is left out of the panel: it answers much as ${twin.label} does.`);
    else kept.push(member);
  }
  return { members: kept, warnings };
}

/** Sets a run beside the panel's other runs. Names play no part: a run is known by its answers. */
export function lineUp(marks: readonly Mark[], panel: readonly Member[]): Lineup & { copies: string[] } {
  const all = panel.map(({ label, find }) => ({ label, found: marks.map(find) }));
  const copies = all.filter(({ found }) => likeness(marks, found) >= COPIES);
  const columns = all.filter(
    (column) => !copies.includes(column) && column.found.filter(Boolean).length >= FEWEST_ITEMS / 2,
  );
  const own: Graded[] = [];
  const peers = columns.map(({ label }): Peer => ({ label, marks: [], beside: [] }));
  // Half an answer each way, so that three right of three is less easy than twenty of twenty.
  const easiness = (right: number, answers: number): number => (right + 0.5) / (answers + 1);
  for (const [row, mark] of marks.entries()) {
    const theirs = columns.map(({ found }) => found[row]);
    const answers = theirs.filter(Boolean).length;
    if (answers < SMALLEST_PANEL) continue;
    const right = theirs.filter((other) => other?.correct).length;
    own.push(graded(mark, mark, easiness(right, answers)));
    peers.forEach((peer, column) => {
      const other = theirs[column];
      peer.beside.push(other);
      if (other) peer.marks.push(graded(other, mark, easiness(right - Number(other.correct), answers - 1)));
    });
  }
  return {
    marks: own,
    peers: peers.filter((peer) => peer.marks.length > 0),
    copies: copies.map(({ label }) => label),
  };
}

/** The run that is judged says what the benchmarks and subjects are, since a panel may name them otherwise. */
function graded(
  { item, correct, choice, chance, repeats }: Mark,
  { benchmark, subject }: Mark,
  easiness: number,
): Graded {
  return { item, benchmark, subject, correct, choice, chance, repeats, easiness };
}
