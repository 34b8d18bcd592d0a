import type { Search } from "./clues.js";
import { isFileName, looksRandom } from "./looks-random.js";
import { isChosen, isDistinctive, isEncodedLogin, isStandIn } from "./named-values.js";
import type { Span } from "./span.js";

type Form = [clue: RegExp, pattern: RegExp, isSecret?: (value: string) => boolean];

const isRandom = (value: string): boolean => isDistinctive(value) && /\d|[a-z][A-Z]/.test(value);

/** Commands that take a secret on their input, and what is given to them, after any user's name. */
const READS_SECRET =
  /-stdin\b|chpasswd|sudo -S|--with-token|--with-api-key|secret create|secret set|secret put/;
const PIPED = String.raw`\\{0,7}["']?(?:[\w.-]{1,32}:)?([^\s"'\\|]{3,400})\\{0,7}["']?`;

/** The last group of each is the secret. With no test, whatever stands there is one. */
const forms: Form[] = [
  // A password may hold an @, so the host starts after the last.
  [/:\/\//, /:\/\/[^\s:/@"'\\]{0,200}:([^\s/"'\\]{1,400})@(?=[\w[])/dg, (value) => !/^\d+[?#,]/.test(value)],
  // It may hold a slash too, unless it starts as a port does.
  [/:\/\//, /:\/\/[\w.-]{0,200}:(?!\d*\/)([^\s"'\\@]{1,100}[^\s"'\\@/])@(?!sha\d)(?=[\w[])/dg, isChosen],
  [/:\/\//, /:\/\/([\w-]{20,400})@(?=[\w[])/dg, isRandom],
  [
    /authorization/,
    /authorization\\{0,7}["']?\]? ?[:=,] ?\\{0,7}["']?(?:(?:bearer|basic|token|bot|api-?key) )?([\w.~+/=:-]{6}[\w.~+/=:-]*)/dgi,
    (value) => isRandom(value) || /^[\w+/]+=+$|^\w+-[\w-]{8}/.test(value),
  ],
  [/bearer /, /[Bb]earer ([\w.~+/-]{11}[\w.~+/-]*[\w=]=?)/dg, isRandom],
  [/basic /, /Basic ([A-Za-z\d+/]{8,400}={0,2})/dg, isEncodedLogin],
  [/cookie/, /[Cc]ookie\\{0,7}["']?: ?\\{0,7}["']?([\w.-]{1,60}=[^\n"'\\]{12,4000})/dg, isRandom],
  [/curl /, /curl [^\n|]{0,400}?(?<= )(?:-u ?|--user[ =])\\{0,7}["']?[^\s:]{1,100}:([^\s"'\\]{3,400})/dg],
  [
    /mysql|mariadb|sshpass/,
    /(?:mysql\w{0,5}|mariadb|sshpass) [^\n|;&]{0,200}?(?<= )-p(?:(?<=sshpass -p) )?\\{0,7}["']?([^\s"'\\]{3,400})/dg,
  ],
  [
    /login |mongo|redis-cli/,
    /(?:(?:\blogin|mongo\w{0,7}) (?:[^\n|;&]{0,200}? )?-p|redis-cli (?:[^\n|;&]{0,200}? )?-a)[ =]\\{0,7}["']?([^\s"'\\]{3,400})/dg,
    isDistinctive,
  ],
  [
    /sqlcmd|ldap/,
    /(?:sqlcmd (?:[^\n|;&]{0,200}? )?-P|ldap[a-z]{3,6} (?:[^\n|;&]{0,200}? )?-w) ?\\{0,7}["']?([^\s"'\\]{3,400})/dg,
  ],
  [/SecureString/, /ConvertTo-SecureString (?:-String )?\\{0,7}["']([^\n"'\\]{3,400})/dg],
  [/getConnection\(/, /getConnection\((?:[^\n,()]{1,200},){2} ?\\{0,7}"([^\s"\\]{3,400})/dg, isRandom],
  [/psk=/, /\bpsk=\\{0,7}["']?([^\s"'\\]{8,400})/dg, isRandom],
  [/identified /, /identified (?:with \w{1,40} )?by \\{0,7}["']([^\s"'\\]{3,400})\\{0,7}["']/dgi, isRandom],
  [/identified /, /IDENTIFIED (?:WITH \w{1,40} )?BY \\{0,7}["']([^\n"'\\]{3,400})/dg],
  [
    /auth\w{0,8}=?\(|login\(|credentials?\(/,
    /(?:auth(?:enticate)?=?|login|credentials?)\([^\n,()]{1,100}, ?\\{0,7}["']([^\s"'\\]{3,400})/dgi,
    isRandom,
  ],
  [/login /, /\blogin (?:--?[\w-]{1,20} ){0,3}\\{0,7}["']?([\w-]{16,400})(?![\w.:/@-])/dg, looksRandom],
  [
    /--login|--auth|--basic|--cred/,
    /--(?:login|auth|basic-auth|cred(?:ential)?s?)[ =]\\{0,7}["']?[\w.@-]{1,100}:([^\s"'\\]{3,400})/dg,
  ],
  [
    /cred|login|password|--user| -u/,
    /(?:(?:cred(?:ential)?s?|login|password)(?:[*\\"']{0,4}[:=]\**| (?:is|are|with|as):?)| --user| -u)[ =]?[`\\"']{0,4}[\w.@-]{1,100}[`"']?(?: \/ |[:/])[`"']?([^\s"'`\\/:]{5,100}[^\s"'`\\/:.,;)])(?![\w/:])/dgi,
    (value) => isChosen(value) && !isFileName(value),
  ],
  [/requirepass|masterauth/, /(?:requirepass|masterauth) \\{0,7}["']?([^\s"'\\]{3,400})/dg, isDistinctive],
  [/requirepass|masterauth/, /^(?:requirepass|masterauth) (\w{3,400})$/dgm],
  // A line of .pgpass.
  [
    /:54\d|:64\d|:65\d|:154|:250|:\*:/,
    /(?<![^\s"'→])[\w.*-]{1,200}:(?:(?:54|64|65|154|250)\d\d|\*):[A-Za-z_*][\w-]{0,63}:[A-Za-z_*][\w.@-]{0,99}:([^\s"'\\]{3,400})/dg,
  ],
  [
    /htpasswd/,
    /htpasswd -\w{0,4}b\w{0,4} (?:[^\s|;&]{1,200} ){1,2}\\{0,7}["']?([^\s"'\\|;&]{3,400})(?=[\\"']| ?[|;&>\n]|$)/dg,
    isDistinctive,
  ],
  [/SecureString/, /SecureString[^\n|;&]{0,200}? --value[ =]\\{0,7}["']?([^\s"'\\]{3,400})/dg],
  [/SecureString/, / --value[ =]\\{0,7}["']?([^\s"'\\]{3,400})(?=[^\n|;&]{0,200}?SecureString)/dg],
  [
    READS_SECRET,
    new RegExp(
      String.raw`(?:echo(?: -\w{1,2})?|printf(?: \S{0,8}%s\s{0,3}\S{0,8})?) ${PIPED}(?= ?\| ?[^\n|;&]{0,200}?(?:${READS_SECRET.source}))`,
      "dg",
    ),
  ],
  [/<<</, new RegExp(String.raw`(?:${READS_SECRET.source})[^\n|;&<]{0,200}<<< ?${PIPED}`, "dg")],
];

/** What logs in to a server: in an address, a header, a client's command or its file. */
export const credentialSearches = forms.map(
  ([clue, pattern, isSecret = () => true]): Search => ({
    clue,
    find(text) {
      const spans: Span[] = [];
      for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
        const [value = "", [start, end] = [0, 0]] = [match[1], match.indices?.[1]];
        if (!isStandIn(value) && isSecret(value)) spans.push({ start, end });
      }
      return spans;
    },
  }),
);
