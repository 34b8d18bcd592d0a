import { type Answer, readAnswer, readChoice, readHedges } from "./answers.js";
import { Wording } from "./mentions.js";
import { Proposal } from "./proposal.js";
import { picksWay } from "./read-back.js";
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
  /** It says in which of two ways the thing is to be done. */
  hasWay: boolean;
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
  const hasWay = picksWay(offer.text, exchange.answer);
  const reading: Reading = {
    ...hedges,
    proposal: picked ?? offer,
    replies: new Wording(all),
    words: new Wording(exchange.answer),
    answer: (picked || hasWay) && plain === "other" ? (isHedged ? "amended" : "yes") : plain,
    hasPicked: picked !== undefined,
    hasWay,
  };
  readings.set(exchange, reading);
  return reading;
}
