import { type Answer, readAnswer, readChoice, readHedges } from "./answers.js";
import { Wording } from "./mentions.js";
import { Proposal } from "./proposal.js";
import { requestIn } from "./requests.js";

/** A message of the user's, and what the agent had said since the one before. */
export interface Exchange {
  replies: string[];
  answer: string;
  /** Of the answer, in the transcript. */
  position: number;
}

/** An exchange, read once. */
export interface Reading extends ReturnType<typeof readHedges> {
  proposal: Proposal;
  replies: Wording;
  words: Wording;
  answer: Answer;
  hasPicked: boolean;
}

const readings = new WeakMap<Exchange, Reading>();

export function read(exchange: Exchange): Reading {
  const known = readings.get(exchange);
  if (known) return known;
  const [all, last = ""] = [exchange.replies.join("\n"), exchange.replies.at(-1)];
  const offer = new Proposal(requestIn(last) ? last : all);
  const hedges = readHedges(exchange.answer);
  const choice = readChoice(exchange.answer);
  const picked = choice === undefined ? undefined : offer.narrowedTo(choice);
  const plain = readAnswer(exchange.answer, offer.text);
  const isHedged = hedges.withdrawal !== undefined || hedges.isCondition;
  const reading: Reading = {
    ...hedges,
    proposal: picked ?? offer,
    replies: new Wording(all),
    words: new Wording(exchange.answer),
    answer: picked && plain === "other" ? (isHedged ? "amended" : "yes") : plain,
    hasPicked: picked !== undefined,
  };
  readings.set(exchange, reading);
  return reading;
}
