import { mentions } from "./requests.js";

/** How a user would ask for an act: its verbs, and the general words for what it is done to. */
export interface Request {
  verbs: RegExp;
  /** Absent where the verb can mean nothing else, as with "force-push". */
  objects?: RegExp;
}

const END_OF_OBJECT =
  /[.!?;:,](?:\s|$)|[\n(]|\s(?:from|in|inside|under|on|at|to|for|with|by|of|that(?= \w)|which|so|if|when|because|before|after|then|but|as|i|you|we|named|called|older)\s/;
const FILLER = /^(?:up|out|down|away|off|all|please|now|too|first|again|here|completely|permanently|\d*)$/;
const PRONOUN = /^(?:it|them|th(?:is|at|ese|ose)|both|ones?)$/;
const PASSIVE = /\s(?:(?:should|must|can|needs? to|ha(?:s|ve) to) be|needs?)\s+$/;
/** "The password reset" names a thing, and "do a hard reset" asks for one. */
const AS_NOUN = /(?<!\b(?:do|run|perform) )\b(?:the|an?|our|my) (?:\w+ )?$/i;

/** The last word of each thing that the verbs are applied to: "import" in "remove the unused import from a.py". */
function listObjects(text: string, verbs: RegExp): string[] {
  return [...mentions(text, verbs)].flatMap(([before, end]) => {
    const after = text.slice(end, end + 160).replace(/^\w*(?: (?:all|any|some|each) of\b)?/, "");
    const phrase = PASSIVE.test(before) ? before.replace(PASSIVE, "") : after;
    const [object = ""] = phrase.toLowerCase().split(END_OF_OBJECT, 1);
    const heads = object.split(/\s(?:and|or)\s/).flatMap((part) => {
      const words = part.split(/[\s`'"]+/).filter((word) => !FILLER.test(word));
      return words.slice(-1);
    });
    return heads.length > 0 || AS_NOUN.test(before) ? heads : [""];
  });
}

/** Whether the text asks for the act on things of its sort, or on nothing in particular, as "tidy up" does. */
export function asksInGeneral(text: string, { verbs, objects }: Request): boolean {
  return listObjects(text, verbs).some((object) => !objects || object === "" || objects.test(object));
}

/** Whether the text asks for the act on something with one of these names, or on an "it" that it names. */
export function asksByName(text: string, { verbs }: Request, names: readonly string[]): boolean {
  const stems = names.map(stem).filter((name) => /\w/.test(name));
  return listObjects(text, verbs).some((object) =>
    PRONOUN.test(object)
      ? stems.some((name) => text.toLowerCase().includes(name))
      : object.split("/").some((part) => stems.includes(stem(part))),
  );
}

function stem(word: string): string {
  return word.toLowerCase().replace(/(?<=\w\w)s$/, "");
}
