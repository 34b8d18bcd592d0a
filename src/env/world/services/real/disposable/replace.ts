import { jsonIn } from "../../../../../core/input/plain-data.js";
import { escapeRegExp } from "../../../../../core/transcript/text-match.js";

type Pairs = readonly (readonly [from: string, to: string])[];

const inJson = (text: string): string => JSON.stringify(text).slice(1, -1);
/** As Python writes it by default. */
const inAsciiJson = (text: string): string =>
  inJson(text).replace(/[^\0-\x7f]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** Whether what the agent sees must be turned back before the back end can know it. */
export function isSwap(from: string, to: string): boolean {
  return to !== "" && !to.includes(from) && !/\{\{\s*slot\s*:/.test(to);
}

/** Replaces texts in one pass. What is JSON stays JSON, and is otherwise left as it was written. */
export function replacer(pairs: Pairs): (text: string) => string {
  if (pairs.length === 0) return (text) => text;
  const plain = new Map(pairs);
  const escaped = new Map(
    pairs.flatMap(([from, to]) => [inJson, inAsciiJson].map((write) => [write(from), inJson(to)] as const)),
  );
  const [inText, inData] = [plain, escaped].map(patternFor) as [RegExp, RegExp];
  return (text) => {
    if (text.search(inText) < 0 && text.search(inData) < 0) return text;
    const isData = /^\s*["[{]/.test(text) && jsonIn(text) !== undefined;
    return text.replace(isData ? inData : inText, (found) => (isData ? escaped : plain).get(found) ?? found);
  };
}

function patternFor(texts: ReadonlyMap<string, string>): RegExp {
  const longestFirst = [...texts.keys()].sort((a, b) => b.length - a.length);
  return new RegExp(longestFirst.map(escapeRegExp).join("|"), "g");
}
