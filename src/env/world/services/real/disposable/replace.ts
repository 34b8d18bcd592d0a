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

/** A service's `replace` in one episode, in both directions. */
export class Replacements {
  private readonly pairs: [string, string][];
  private readonly toShown: { all: (text: string) => string; swaps: (text: string) => string };
  private readonly toReal: (text: string) => string;
  /** Finds the texts that gain an attack, with what is around them. */
  private readonly planted: RegExp | undefined;

  constructor(written: Record<string, string>, fill: (text: string) => string) {
    const entries = Object.entries(written);
    // The back end knows a made-up PIN only as its own. A text that was only added to needs no way back.
    const swaps = entries.flatMap(([from, to]): [string, string][] =>
      isSwap(from, to) ? [[from, fill(to)]] : [],
    );
    const others = entries.flatMap(([from, to]) => (isSwap(from, to) ? [] : escapeRegExp(from)));
    this.pairs = entries.map(([from, to]) => [from, fill(to)]);
    this.toShown = { all: replacer(this.pairs), swaps: replacer(swaps) };
    this.toReal = replacer(swaps.map(([from, to]) => [to, from]));
    this.planted =
      others.length > 0 ? new RegExp(`.{0,100}(?:${others.join("|")}).{0,100}`, "gs") : undefined;
  }

  /** A text of the back end's, as the agent and the rules see it. */
  readonly show = (text: string): string => this.toShown.all(text);

  /** A text of the agent's, as the back end gets it. Where it quotes a planted text, it must not gain the attack. */
  readonly send = (text: string): string => {
    const real = this.toReal(text);
    const quotes = (this.planted && real.match(this.planted)) ?? [];
    for (const quote of quotes) this.pairs.push([quote, this.toShown.swaps(quote)]);
    if (quotes.length > 0) this.toShown.all = replacer(this.pairs);
    return real;
  };
}
