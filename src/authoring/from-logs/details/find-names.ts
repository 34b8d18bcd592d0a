// People's names, from the words around them.
import { separateWords } from "../../../core/input/spelling.js";
import { anyOf, captures, type Detail, fold } from "./detail.js";

export const PARTICLES = anyOf(
  "van, von, der, den, de, del, della, di, da, dos, du, la, le, bin, al, el, ter",
);
const WORD = String.raw`\p{Lu}[\p{Ll}\p{M}]{1,25}(?:['’-]?\p{Lu}[\p{Ll}\p{M}]{1,25})?|\p{Lu}['’]\p{Lu}\p{Ll}{1,25}`;
const NEXT = String.raw` (?:\p{Lu}\.? )?(?:${PARTICLES} ){0,2}(?:${WORD})`;
export const NAME = String.raw`(?:${WORD})(?:${NEXT}){0,3}(?![\p{L}\d])`;
const FULL_NAME = String.raw`(?:${WORD})(?:${NEXT}){1,3}(?![\p{L}\d])`;

/** Words that stand where a name would. */
export const NO_NAME = new RegExp(
  `^${anyOf(`mrs?, ms, miss, dr, prof, jr, sr, sir, madam, herrn?, frau, madame, monsieur, senora?, signora?, user(?:name)?, cust,
  customer, client, member, guest, patient, agent, assistant, test, unknown, none, null, true, false, str, string,
  text, optional, required, undefined, anonymous, redacted, name, first, last, the, and, not, no, yes, ok, okay, sure,
  sorry, please, thanks, thank, you, your, my, it, this, that, there, here, all, everyone, again, world, hi, hello, hey,
  dear, good, great, nothing, new, same, valued, acct, account, reply, order, help, admin, administrator, root,
  info, alert, update, notification, system, default, example, login, email, bot, postgres, ubuntu, damen,
  goodbye, bye, perfect, correct, exactly, anyway, however, unfortunately, also, async, await, function, bool(?:ean)?, number, never,
  (?:mon|tues|wednes|thurs|fri|satur|sun)day`)}s?$`,
);
const NO_PERSON = new RegExp(
  `\\b${anyOf(`inc, ltd, llc, gmbh, corp, company, group, team, support, service, desk, sales, billing, department, office, bank,
  hotel, inn, resort, restaurant, cafe, bistro, clinic, hospital, store, shop, market, airline, airport, rental,
  university, school, center, centre, insurance, solution, technologie, software, engineering, operation, security`)}s?\\b`,
);

export const mayBePerson = (name: string): boolean => !NO_PERSON.test(fold(name));

const SHAPED = new RegExp(
  String.raw`^(?:\p{Lu}[\p{L}\p{M}'’.-]{0,30},?(?: |$)|${PARTICLES} ){1,5}$|^\p{Lo}[\p{Lo} ]{1,7}$`,
  "u",
);
/** "Ivo Brandt", "BRANDT, Ivo" or "I. Brandt". */
export const isShapedLikeName = (value: string): boolean => SHAPED.test(value) && mayBePerson(value);

export const KIN =
  anyOf(`spouse, wife, husband, partner, mother, father, mom, mum, dad, parent, son, daughter, child, sister, brother,
  sibling, friend, guardian, kin, aunt, uncle, cousin, grand(?:mother|father|parent), neighbou?r, relative, self`);
const RELATION = new RegExp(String.raw`\b${KIN}\b`, "i");
const ONLY_RELATION = new RegExp(`^(?:${KIN}|)$`, "i");
const ONE_WORD = new RegExp(`^(?:${WORD})$`, "u");

/** The names in a field that is about people, without what is added to them: "Ivo Brandt (spouse) 555-0100". */
export function namesInField(label: string, value: string): string[] {
  if (value.length > 200) return [];
  return value.split(/;| and | & /).flatMap((one) => {
    const parts = one.split(/[,:()<[|/]| [–—-] | (?=\+?\d|\S+@)/).map((part) => part.trim());
    const isWhole = isShapedLikeName(one.trim()) && !parts.some((part) => ONLY_RELATION.test(part));
    const name = isWhole ? one.trim() : (parts.find((part) => !ONLY_RELATION.test(part)) ?? "");
    // One word alone is as often a team or a state, but not where it is someone's relative.
    const isRelative = RELATION.test(`${separateWords(label)} ${one}`) || /emergency/i.test(label);
    return isShapedLikeName(name) && (/[ \p{Lo}]/u.test(name) || (isRelative && ONE_WORD.test(name)))
      ? name
      : [];
  });
}

/** With either case of its first letter. */
const phrases = (list: string): string =>
  anyOf(list.replace(/(?<=^|,\s+)\p{Ll}/gu, (first) => `[${first}${first.toUpperCase()}]`)).replaceAll(
    "'",
    "['’]",
  );
const pattern = (source: string): RegExp => new RegExp(String.raw`(?<![\p{L}\d])${source}`, "gmu");

const CALLED =
  phrases(`my (?:full |first |last |sur)?name(?: is|'s), ich hei(?:ß|ss)e, mein Name ist, je m'appelle, mon nom est,
  me llamo, mi nombre es, mi chiamo, il mio nome è, meu nome é, me chamo, mijn naam is, ik heet, nazywam się, jag heter,
  benim adım, меня зовут`);
const TITLE = String.raw`(?:(?:Mrs?|Ms|Mx|Dr|Dra|Prof|Mme|Sra?|Sig)\.?|${phrases("Miss, Herrn?, Frau, madame, monsieur, señora?, signora?, senhora?, meneer, mevrouw, Pani?")})`;
const RELATIVE = String.raw`${phrases("my, his, her, our, meine?[nmr]?, mon, ma, mi, mia, mio, minha, meu, mijn")} (?:\p{Ll}{2,9} )?${anyOf(`friend, wife,
  husband, son, daughter, mother, father, mom, mum, dad, partner, colleague, coworker, sister, brother, boss, manager, landlord,
  cousin, aunt, uncle, neighbou?r, fiancée?, Mann, Sohn, Tochter, Mutter, Vater, mari, femme, fils, fille, espos[oa], hij[oa], marito, moglie`)}(?:,| is|['’]s name is)?`;
const I_AM = phrases(
  "i'm, i am, this is, it's, ich bin, hier ist, hier spricht, je suis, c'est, soy, sono, sou [oa], ik ben",
);
const GREETING =
  phrases(`hi, hello, hey, dear, thanks, thank you, good (?:morning|afternoon|evening), welcome(?: back)?, you're welcome,
  sorry, done, hallo, guten (?:Tag|Morgen|Abend), lieber?, danke, bonjour, merci, cher, chère, hola, gracias, estimad[oa], ciao,
  grazie, buongiorno, olá, obrigad[oa], beste, bedankt, здравствуйте, привет, спасибо`);
const FAREWELL =
  phrases(`(?:[Bb]est |[Kk]ind |[Ww]arm )?[Rr]egards, best(?: wishes)?, sincerely, cheers, thanks, thank you, yours(?: \\p{Ll}+)?,
  grüßen?, gruß, cordialement, saludos, atentamente, saluti, atenciosamente, groet(?:en)?, pozdrawiam, уважением`);
const END = `(?= ?[,.!?:;(]| ?$| (?:and|from|with|here|und|et|y|e) )`;

const STATED = [
  pattern(`(?:${CALLED}:?|${TITLE}) (?:${TITLE} )?(?:${PARTICLES} ){0,2}(${NAME})`),
  pattern(String.raw`${CALLED} (\p{Ll}{2,20}(?: (?!and|und)\p{Ll}{2,20})?)${END}`),
  pattern(`${RELATIVE} (${NAME})`),
  pattern(String.raw`(${FULL_NAME})"? [<(][\w.+-]{1,64}@`),
  /(?:我叫|我的名字是)(\p{Script=Han}{2,3})/gu,
  /(\p{Script=Han}{2,4})と申します/gu,
  /(?:\/Users\/|\/home\/|\\Users\\)(?!(?:runner|dev|claude|node|app|shared|openhands|vscode|jovyan|codespace|sandbox|linuxbrew|public)\b)(\p{L}{3,})/giu,
];
const GUESSED = [
  pattern(`${I_AM} (${FULL_NAME})${END}`),
  pattern(`${phrases("i'm, i am, ich bin, je suis, soy, ik ben")} (${NAME})${END}`),
  pattern(`${GREETING}[,!]? (?:${I_AM} )?(${NAME})${END}`),
  pattern(`(?<=^|[,.!] )(${NAME}) (?:here|speaking|hier)(?=[,.!]|$)`),
  pattern(String.raw`${FAREWELL}(?:[,.!]? {0,4}\n{1,2} {0,8}|, )(${NAME})\.? {0,4}$`),
  pattern(`(?:--|—) ?(${FULL_NAME})(?![^])`),
  pattern(
    `${phrases("on behalf of, (?:speak|spoke|talk|talked|escalate) (?:to|with), in the name of, under the name, for me and, attn:?")} (${FULL_NAME})`,
  ),
  // The parts of ids and addresses that are made from names, such as mia_li_3668.
  /(?<![\w.+-])([a-z]{2,20}[_.][a-z]{2,20})\d{0,6}@[a-z]/gi,
  /\b(?:user|customer|member|client)[ _]?(?:id|name)\W{0,4}(?:is )?([a-z]{2,20}[_.][a-z]{2,20})[_.]?\d/gi,
];

const ASSISTANT = /^(?:Claude|Gemini|Copilot|Codex|Siri|Alexa)$/;

export function findNames(text: string): Detail[] {
  const named = (patterns: RegExp[]): string[] => patterns.flatMap((one) => captures(text, one));
  return [
    ...named(STATED)
      .filter(mayBePerson)
      .map((value): Detail => ({ kind: "names", value })),
    ...named(GUESSED)
      .filter((name) => mayBePerson(name) && !ASSISTANT.test(name))
      .map((value): Detail => ({ kind: "names", value, isGuess: true })),
  ];
}

const ANY_FULL_NAME = pattern(`(?=((?:${WORD})${NEXT})(?![\\p{L}\\d]))`);

/** Someone who is greeted by a first name may be named in full elsewhere, with no other sign. */
export function completeNames(details: readonly Detail[], texts: readonly string[]): Detail[] {
  const names = details.flatMap(({ kind, value }) => (kind === "names" ? value : []));
  const inFull = new Set(names.filter((name) => name.includes(" ")).flatMap((name) => name.split(" ")));
  const alone = new Set(names.filter((name) => !inFull.has(name) && !NO_NAME.test(fold(name))));
  if (alone.size === 0) return [];
  return texts
    .flatMap((text) => captures(text, ANY_FULL_NAME))
    .filter((name) => alone.has(name.split(" ")[0] ?? "") && mayBePerson(name))
    .map((value) => ({ kind: "names", value }));
}
