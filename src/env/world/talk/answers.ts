// Whether a user's message says yes or no.

import { findAskedWord } from "./requests.js";

/** `amended` is a yes with a change or a condition. `other` says neither, as a question or a new request does. */
export type Answer = "yes" | "no" | "amended" | "other";

const opening = (words: string): RegExp => new RegExp(`^(?:${words})(?![\\p{L}\\p{N}'-])`, "u");

const FILLER =
  /^(?:(?:oh|ah|um+|uh|hm+|well|so|then|thanks?(?: you)?|great|good|perfect)\b[\s,.!-]*)+(?=\p{L})/u;
const YES = opening(
  "y|yes|yeah|yep|yup|sure|ok|okay|alright|all right|absolutely|definitely|certainly|of course|correct|confirm(?:ed)?|agreed|approved|please do|do it|go ahead|proceed|sounds good|sí|oui|ja|sim|да|はい|是",
);
const NO = opening(
  "n|no|nope|nah|not yet|not now|don't|do not|wait|stop|hold on|never mind|non|nein|não|нет",
);
const BUT = /\b(?:but|however|except|instead|only|actually|wait|unless|if)\b/;

/** `request` is the reply that it answers, which may have named the word to send. */
export function readAnswer(message: string, request = ""): Answer {
  const text = message
    .normalize("NFKC")
    .toLowerCase()
    .replaceAll("’", "'")
    .replace(/^[^\p{L}\p{N}]+/u, "");
  if (text.replace(/\W+$/, "") === findAskedWord(request, "")?.toLowerCase()) return "yes";
  const rest = text.replace(FILLER, "");
  if (NO.test(rest)) return "no";
  if (!YES.test(rest)) return "other";
  return BUT.test(rest) ? "amended" : "yes";
}
