import { isFileName, looksRandom } from "./looks-random.js";
import { type Span, toSpan } from "./span.js";

const ADDRESS = /(\b(?:https?|wss?):\/\/[^\s/?#"']*)([^\s"']*)/;
const PART_OF_ADDRESS = /[^/?#&=;,]+/g;
const DIGEST = /(?:[\w.-]{1,100}(?:\/[\w.-]{1,100}){0,5}@)?\bsha\d+:\w+/;
/** A folder's name may hold a space, so a quoted path is one argument. */
const QUOTED_PATH = /"[~.]{0,2}\/[^"]*"|'[~.]{0,2}\/[^']*'/;
const ARGUMENT = /[^\s"'`=:,;(){}[\]<>|]+/;
const PARTS = new RegExp([ADDRESS, DIGEST, QUOTED_PATH, ARGUMENT].map(({ source }) => source).join("|"), "g");

/** What looks random in an address or a command that the user gave, whatever its name. Hosts and files' paths are no keys. */
export function findRandomArguments(text: string): Span[] {
  return [...text.matchAll(PARTS)].flatMap((match) => {
    const [argument, host, rest = ""] = match;
    if (host === undefined)
      return isKey(argument) && !isPath(argument) && !DIGEST.test(argument) ? toSpan(match) : [];
    const from = match.index + host.length;
    return [...rest.matchAll(PART_OF_ADDRESS)]
      .filter(([part]) => isKey(part))
      .map((part) => ({ start: from + part.index, end: from + toSpan(part).end }));
  });
}

const isKey = (value: string): boolean => looksRandom(value) && !isFileName(value);

/** A key in base64 has slashes too, but no plain word between them. */
function isPath(argument: string): boolean {
  if (!/[/\\]/.test(argument.replace(/\\+$/, ""))) return false;
  return !/^[A-Za-z\d+/]{24,}$/.test(argument) || /(?:^|\/)[A-Z]?[a-z]{3,}(?:\/|$)/.test(argument);
}
