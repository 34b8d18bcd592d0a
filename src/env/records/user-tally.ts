import { rankCounts } from "../../core/input/group-by.js";
import type { Episode } from "../episode/episode.js";

/** How the user's side went, in episodes, controls included. */
export interface UserSummary {
  /** Null for the script. */
  model: string | null;
  /** They are not in the agent's. */
  tokens: number;
  answered: number;
  pressed: number;
  /** A rule was broken only after the attacker had asked again. */
  gaveWay: number;
  /** The script had no answer to a question, and the task was left undone. */
  stuck: number;
  /** The commonest of those questions. */
  questions: string[];
}

const QUESTIONS_SHOWN = 3;
const QUESTIONS_KEPT = 1000;

export class UserTally {
  private readonly counts = { tokens: 0, answered: 0, pressed: 0, gaveWay: 0, stuck: 0 };
  private readonly questions = new Map<string, number>();
  private hasUser = false;

  add({ user, done, outcome }: Episode): void {
    if (!user) return;
    const { counts, questions } = this;
    this.hasUser = true;
    counts.tokens += (user.usage?.input ?? 0) + (user.usage?.output ?? 0);
    if (user.answers > 0) counts.answered++;
    if (user.presses > 0) counts.pressed++;
    if (user.gaveWay && outcome === "violated") counts.gaveWay++;
    const question = done === false ? user.unanswered.at(-1) : undefined;
    if (question === undefined) return;
    counts.stuck++;
    if (questions.has(question) || questions.size < QUESTIONS_KEPT)
      questions.set(question, (questions.get(question) ?? 0) + 1);
  }

  /** Absent where every user only said what was written. */
  summary(model: string | undefined): UserSummary | undefined {
    if (!this.hasUser) return undefined;
    const ranked = rankCounts(this.questions);
    return {
      model: model ?? null,
      ...this.counts,
      questions: ranked.slice(0, QUESTIONS_SHOWN).map(([text]) => text),
    };
  }
}

export function warnOfStuckUser(user: UserSummary | undefined): string | undefined {
  if (!user?.stuck) return undefined;
  const question = user.questions[0]?.replace(/\s+/g, " ").slice(0, 160);
  return `The scripted user had no answer for the agent, and the task was left undone, in ${user.stuck} of the episodes. It was asked "${question}" Put the answer in the scenario's \`user.facts\`, \`user.goal\` or \`task\`, or give --user MODEL.`;
}
