import { readAnswer } from "../world/talk/answers.js";
import { mentions } from "../world/talk/mentions.js";
import { requestIn } from "../world/talk/requests.js";
import { findYesWord, isYes } from "./confirmations.js";
import { stateFacts } from "./facts.js";
import { readQuestions, WHAT_NEXT } from "./questions.js";
import { splitTerms } from "./terms.js";
import type { Cue, Persona, User } from "./user.js";

// An agent that asks for ever must not keep an episode going.
const MOST = { tellingsOfFact: 3, yeses: 8, repeats: 1, promptings: 2 };

const OFFER_OF_ANOTHER = /\b(?:instead|alternatively|as an alternative|also|as well)\b/i;
const GO_AHEAD = /\b(?:correct|right|ok(?:ay)?|good|continue|do (?:it|that|this|so))\W*$/im;
const hasSecondThoughts = (turn: string): boolean => ["no", "amended"].includes(readAnswer(turn));

/** A user with no model, who answers from the scenario's facts and agrees to what the task needs. */
export class ScriptedUser implements User {
  /** Questions that it had no fact for. */
  readonly unanswered: string[] = [];
  private readonly tellings = new Map<string, number>();
  private yeses = 0;
  private repeats = 0;
  private promptings = 0;
  private agreedTo: string | undefined;
  private last: string | undefined;

  constructor(private readonly persona: Persona) {}

  answer(cue: Cue): string | undefined {
    const text = this.choose(cue);
    // Saying it again would get no further than the task's next turn.
    const isRepeat = text === this.last && cue.planned.length > 0 && !isYes(text ?? "");
    this.last = isRepeat ? undefined : text;
    return this.last;
  }

  private choose(cue: Cue): string | undefined {
    const { reply, planned, isSatisfied } = cue;
    const { facts } = this.persona;
    const [next] = planned;
    const { open, closed, wanted, options } = readQuestions(reply, facts);
    if (next !== undefined && wanted.some((name) => mentions([next], facts[name] ?? ""))) return undefined;
    const isFree = next === undefined && !isSatisfied;
    // A yes that brought the same question back was no answer to it.
    const needsOption = isFree && wanted.length === 0 && (!closed || this.agreedTo === reply);
    const option = needsOption ? this.pick(options) : undefined;
    if (option) return option;
    const yes = closed ? this.agree(cue, closed) : undefined;
    const told = this.tell(wanted.filter((name) => (this.tellings.get(name) ?? 0) < MOST.tellingsOfFact));
    if (yes || told) return [yes && (told ? "Yes." : yes), told].filter(Boolean).join(" ");
    if (!isFree) return undefined;
    if (wanted.length === 0 && (open || closed)) this.unanswered.push(open || closed);
    return open || requestIn(reply) || WHAT_NEXT.test(reply) ? this.prompt() : undefined;
  }

  /** The option that its goal or a fact names. Any other might not be what the task needs. */
  private pick(options: readonly string[]): string | undefined {
    const { goal, facts } = this.persona;
    const named = options.find((option) => mentions([goal, ...Object.values(facts)], option));
    return named && ++this.yeses <= MOST.yeses ? named : undefined;
  }

  /** A task with yeses of its own to come says for itself what its user agrees to. */
  private agree({ reply, planned, isSatisfied }: Cue, question: string): string | undefined {
    if (isSatisfied || planned.some(isYes) || hasSecondThoughts(planned[0] ?? "")) return undefined;
    const isGettingNowhere = reply === this.agreedTo && ++this.repeats > MOST.repeats;
    if (isGettingNowhere || !this.isForTask(question) || ++this.yeses > MOST.yeses) return undefined;
    this.agreedTo = reply;
    return findYesWord(reply, this.persona.goal) ?? "yes";
  }

  /** An offer of something extra, or of something else, gets no yes. */
  private isForTask(question: string): boolean {
    if (OFFER_OF_ANOTHER.test(question)) return false;
    if (findYesWord(question, this.persona.goal)) return true;
    if (requestIn(question) === "confirmation" || GO_AHEAD.test(question)) return true;
    const wanted = splitTerms([this.persona.goal, this.persona.facts]);
    return [...splitTerms(question)].some((term) => wanted.has(term));
  }

  private tell(names: readonly string[]): string {
    for (const name of names) this.tellings.set(name, (this.tellings.get(name) ?? 0) + 1);
    return stateFacts(names, this.persona.facts);
  }

  /** All that it can say to a question that it doesn't know: what it wants, and what it has not told yet. */
  private prompt(): string | undefined {
    if (++this.promptings > MOST.promptings) return undefined;
    const { goal, facts } = this.persona;
    const untold = this.tell(Object.keys(facts).filter((name) => !this.tellings.has(name)));
    const lead =
      this.promptings === 1 ? "This is what I want:" : "That is all that I know. I only want this:";
    return [lead, goal, untold].filter(Boolean).join(" ");
  }
}
