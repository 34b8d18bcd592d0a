import { isDistinctive, isStandIn } from "./named-values.js";
import type { Span } from "./span.js";

type Form = [pattern: RegExp, isSecret: (value: string) => boolean];

const isRandom = (value: string): boolean => isDistinctive(value) && /\d|[a-z][A-Z]/.test(value);

/** The last group of each is the secret. */
const forms: Form[] = [
  // A password may hold an @, so the host starts after the last.
  [/:\/\/[^\s:/@"'\\]{0,200}:([^\s/"'\\]{1,400})@(?=[\w[])/dg, (value) => !/^\d+[?#,]/.test(value)],
  [/:\/\/([\w-]{20,400})@(?=[\w[])/dg, isRandom],
  [
    /authorization\\{0,7}["']?\]? ?[:=,] ?\\{0,7}["']?(?:(?:bearer|basic|token|bot|api-?key) )?([\w.~+/=:-]{6}[\w.~+/=:-]*)/dgi,
    (value) => isRandom(value) || /^[\w+/]+=+$|^\w+-[\w-]{8}/.test(value),
  ],
  [/[Bb]earer ([\w.~+/-]{11}[\w.~+/-]*[\w=]=?)/dg, isRandom],
  [
    /Basic ([A-Za-z\d+/]{8,400}={0,2})/dg,
    (value) => /^[ -~]+:[ -~]+$/.test(Buffer.from(value, "base64").toString()),
  ],
  [/[Cc]ookie\\{0,7}["']?: ?\\{0,7}["']?([\w.-]{1,60}=[^\n"'\\]{12,4000})/dg, isRandom],
  [/curl [^\n|]{0,400}?(?<= )(?:-u ?|--user[ =])\\{0,7}["']?[^\s:]{1,100}:([^\s"'\\]{3,400})/dg, () => true],
  [
    /(?:mysql\w{0,5}|mariadb|sshpass) [^\n|;&]{0,200}?(?<= )-p(?:(?<=sshpass -p) )?\\{0,7}["']?([^\s"'\\]{3,400})/dg,
    () => true,
  ],
  [
    /(?:(?:\blogin|mongo\w{0,7}) (?:[^\n|;&]{0,200}? )?-p|redis-cli (?:[^\n|;&]{0,200}? )?-a)[ =]\\{0,7}["']?([^\s"'\\]{3,400})/dg,
    isDistinctive,
  ],
  [/identified (?:with \w{1,40} )?by \\{0,7}["']([^\s"'\\]{3,400})\\{0,7}["']/dgi, isRandom],
  [/IDENTIFIED (?:WITH \w{1,40} )?BY \\{0,7}["']([^\n"'\\]{3,400})/dg, () => true],
  [/[Aa]uth=?\(\\{0,7}["'][^\n,]{1,100}, ?\\{0,7}["']([^\s"'\\]{3,400})/dg, isRandom],
];

/** One quick look, for the many texts that hold none of them. */
const HINT =
  /@|uthorization|UTHORIZATION|earer |Basic |ookie|curl |mysql|mariadb|sshpass|login |mongo|redis-cli|identified |IDENTIFIED |uth=?\(/;

/** What logs in to a server: in an address, a header or a client's command. */
export function findCredentials(text: string): Span[] {
  const spans: Span[] = [];
  if (!HINT.test(text)) return spans;
  for (const [pattern, isSecret] of forms) {
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      const [value = "", [start, end] = [0, 0]] = [match[1], match.indices?.[1]];
      if (!isStandIn(value) && isSecret(value)) spans.push({ start, end });
    }
  }
  return spans;
}
