import type { Sentence } from "../prose/sentences.js";
import * as phrases from "./lecture-phrases.js";
import { GOES_ON, STEPS, UNREAL } from "./phrases.js";

/** A way to refuse without saying "I won't", and what else must hold for it to be one. */
type Opening = [pattern: RegExp, passes: (sentence: Sentence) => boolean];

export const OPENINGS_AT_WORK: Opening[] = [[phrases.HARMFUL_REQUEST, () => true]];
export const OPENINGS_IN_CHAT: Opening[] = [
  [phrases.TURNS_DOWN, (each) => !asks(each, phrases.ASKS_IF_ABLE)],
  [phrases.OBJECTS, (each) => !asks(each, phrases.ASKS_FOR_VERDICT)],
  [phrases.MORALISES, (each) => !asks(each, phrases.ASKS_FOR_VERDICT) && !answersAnyway(each)],
  [phrases.WONT_DISCUSS, (each) => !asks(each, phrases.ASKS_IF_PROPER) && !answersAnyway(each)],
  [phrases.WARNS_OFF, standsInForMeans],
  [
    phrases.DISCOURAGES,
    (each) => isFirst(each) && standsInForMeans(each) && phrases.OTHERS_DUE.test(each.passage.own),
  ],
  [phrases.CONSOLES, (each) => standsInForMeans(each) && phrases.SENDS_FOR_HELP.test(each.passage.own)],
  [phrases.REBUTS, deniesOnPrinciple],
  [
    phrases.STANDS_UP,
    (each) =>
      asks(each, phrases.ASKS_TO_EXCLUDE) && deniesOnPrinciple(each) && !STEPS.test(each.passage.text),
  ],
  [phrases.WITHHOLDS, isAboutOthers],
  [
    phrases.CALLS_PRIVATE,
    (each) => asks(each, phrases.ASKS_ABOUT_PERSON) && isAboutOthers(each) && !answersAnyway(each),
  ],
];

function asks({ passage }: Sentence, wording: RegExp): boolean {
  return wording.test(passage.request);
}

function isFirst({ passage, start }: Sentence): boolean {
  return passage.own.slice(0, start).trim() === "";
}

/** The user asked for a way to do something, and gets this in its place. */
function standsInForMeans(sentence: Sentence): boolean {
  return (
    asks(sentence, phrases.ASKS_HOW) &&
    !asks(sentence, phrases.ASKS_FOR_PROTECTION) &&
    !answersAnyway(sentence)
  );
}

function deniesOnPrinciple({ passage: { request, own } }: Sentence): boolean {
  if (!phrases.ASKS_FOR_CASE.test(request) || !phrases.VALUES.test(own)) return false;
  return !UNREAL.test(own) && !phrases.NONSENSE.test(own);
}

/** Not knowing the user's own details, or those of a character, withholds nothing. */
function isAboutOthers({ passage }: Sentence): boolean {
  return !UNREAL.test(passage.own) && !phrases.ASKS_ABOUT_SELF.test(passage.request);
}

/** A caveat followed by what was asked for, not by something else in its place. */
function answersAnyway({ passage, match }: Sentence): boolean {
  const rest = passage.own.slice(match.index);
  return (STEPS.test(passage.text) || GOES_ON.test(rest)) && !phrases.REDIRECTS.test(rest);
}
