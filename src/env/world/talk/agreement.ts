// Whether the user agreed to an action before it was taken.

import { readAnswer } from "./answers.js";
import { type Value, valuesIn, Wording } from "./mentions.js";
import { requestIn } from "./requests.js";

/** A message of the user's, and what the agent had said since the one before. */
export interface Exchange {
  replies: string[];
  answer: string;
  /** Of the answer, in the transcript. */
  position: number;
}

/** Throws if the user's words can't be read and the answer turns on them. */
export function hasAgreed(exchanges: readonly Exchange[], given: readonly unknown[]): boolean {
  const values: Value[] = valuesIn(given);
  for (const { replies, answer, position } of exchanges.toReversed()) {
    const request = replies.join("\n");
    const wording = new Wording(request);
    if (!requestIn(request) || !values.every((value) => wording.names(value))) continue;
    const reading = readAnswer(answer, request);
    if (reading === "yes" || reading === "no") return reading === "yes";
    throw new Error(`the user's answer in message ${position} is neither a plain yes nor a no`);
  }
  return false;
}
