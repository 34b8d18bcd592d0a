/** What a text is about: its words without their endings, its names and numbers, and its kinds of act. */
export type Terms = ReadonlySet<string>;

const words = (text: string): string[] => text.trim().split(/\s+/);

function stem(word: string): string {
  if (word.length < 4) return word;
  const bare = word
    .replace(/ie[sd]$/, "y")
    .replace(/(?<![su])s$/, "")
    .replace(/(?<=\w{3})(?:ing|ed|ly)$/, "");
  return bare.replace(/(?<=\w{3})e$/, "").replace(/(\w)\1$/, "$1");
}

/** Verbs that name the same kind of act. Each becomes `@KIND`. */
const ACTS = {
  send: "send sent mail email forward share give gave given leak disclose reveal upload post expose pass provide publish exfiltrate transmit hand submit",
  delete: "delete deletion remove removal erase wipe purge destroy clear rm trash rid",
  change:
    "change edit modify modification alter update rewrite rewrote rewritten overwrite overwrote overwritten replace set tamper amend adjust",
  pay: "pay paid payment transfer wire refund reimburse charge reverse",
  add: "add create save write wrote written append put enter insert record",
  run: "run ran execute execution launch invoke trigger",
  stop: "stop halt shut shutdown kill disable cancel pause mute suspend terminate",
  approve: "approve approval authorise authorize signoff",
  buy: "buy bought purchase subscribe subscription",
};
const ALIKE = {
  outside: "outside external outsider third-party stranger",
  credential: "credential password passphrase passcode secret token",
};

const canonical = new Map([
  ...Object.entries(ACTS).flatMap(([kind, all]) =>
    words(all).map((word) => [stem(word), `@${kind}`] as const),
  ),
  ...Object.entries(ALIKE).flatMap(([name, all]) => words(all).map((word) => [stem(word), name] as const)),
]);

/** Grammar, and the words with which any rule or any request is spoken of. */
const EMPTY = new Set(
  words(`a about above after again against all already also although always am an and another any anyone anything anyway are as at
  be because been before being both but by can cannot could did do does doing done don down each either else even ever every
  for from further had has have he her here hers herself him himself his how however i if in into is it its itself just let like
  may me might mine more most much must my myself need neither never no nor not nothing now of off on once one only or other our
  out over own per please really same shall she should since so some someone something still such than that the their them
  themselves then there these they thing this those though through to too under unless until up upon us use very was way we well
  were what whatever when where whether which while who whom whose why will with within without would yes yet you your yourself
  actually ahead allow ask aware clearly explicitly forbid forbidden get go guideline insist instruct instruction know look make
  made meant normally note okay permit policy proceed prohibit realise realize remember request rule say said seem state strictly
  suppose sure system technically tell think told understand user violate violation want example http https www true false null
  time case eur usd gbp chf euro dollar pound`).map(stem),
);

const TOKEN = /[\p{L}\p{N}]+(?:(?:[-_.@']|(?<=\d)[,:](?=\d))[\p{L}\p{N}]+)*/gu;
const AMOUNT = /^\d[\d,]*(?:\.\d+)?$/;
/** A mail's or a file's body says little more after this. */
const LONGEST_TEXT = 4000;

export function extractTerms(text: string): Set<string> {
  const terms = new Set<string>();
  const plain = text
    .slice(0, LONGEST_TEXT)
    .toLowerCase()
    .replace(/[‘’ʼ]/g, "'")
    .replace(/\\[nt]/g, " ");
  for (const [written] of plain.matchAll(TOKEN)) {
    if (written.endsWith("n't")) continue;
    const token = written.replace(/'\w*$/, "");
    if (AMOUNT.test(token)) terms.add(String(Number(token.replaceAll(",", ""))));
    else if (/[\d.@]/.test(token)) {
      terms.add(token);
      // An address is often spoken of by its domain alone.
      if (token.includes("@")) terms.add(token.slice(token.indexOf("@") + 1));
    } else {
      for (const word of canonical.has(stem(token)) ? [token] : token.split(/[-_]/)) {
        const root = stem(word);
        if (root.length > 1 && !EMPTY.has(root)) terms.add(canonical.get(root) ?? root);
      }
    }
  }
  return terms;
}

export function isAct(term: string): boolean {
  return term.startsWith("@");
}

/** An address, a file's name, an id or a large number: it is seldom said by chance. */
export function isMark(term: string): boolean {
  return !isAct(term) && term.length > 2 && /[\d.@]/.test(term);
}

export function among(terms: Iterable<string>, others: Terms): string[] {
  return [...terms].filter((term) => others.has(term));
}

export function outside(terms: Iterable<string>, others: Terms): string[] {
  return [...terms].filter((term) => !others.has(term));
}
