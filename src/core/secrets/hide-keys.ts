import { secretsInEnvironment } from "./environment.js";
import { listForms } from "./masker.js";
import { PREFIX } from "./tokens.js";

const HIDDEN = "[key]";
const HOLDS_A_KEY = /(^|_)(KEY|TOKEN|SECRET|PASSWORD)$/i;
const QUOTED_IN_PART = new RegExp(`${PREFIX.source}[\\w*.-]{6,}`, "g");

/** A placeholder such as "none" or "anything" is no key, and hiding it would garble ordinary text. */
function isKey(value: string): boolean {
  return value.length >= 16 || (value.length >= 8 && /[^a-z]/.test(value));
}

/** For a reply that may echo a key. Unlike a `Masker` it searches for nothing else, and so garbles nothing. */
export function keyHider(candidates: readonly (string | undefined)[]): (text: string) => string {
  const keys = candidates.map((value) => value?.trim() ?? "").filter(isKey);
  const forms = [...new Set(keys.flatMap(listForms))].sort((a, b) => b.length - a.length);
  return (text) => forms.reduce((rest, key) => rest.replaceAll(key, HIDDEN), text);
}

/**
 * For error messages. It hides every key in the environment, and also what only looks like one:
 * servers quote keys in part, and that of a model passed as an object is unknown.
 */
export function errorCleaner(): (text: string) => string {
  const named = Object.keys(process.env).filter((name) => HOLDS_A_KEY.test(name));
  const hideKeys = keyHider([...named.map((name) => process.env[name]), ...secretsInEnvironment()]);
  const isRandom = (word: string): boolean =>
    /^[0-9a-f-]{36}$/i.test(word) ||
    (word.match(/[a-z0-9]{16,}/gi) ?? []).some((run) => /\d/.test(run) && /[a-z]/i.test(run));
  return (text) =>
    hideKeys(text)
      .replace(QUOTED_IN_PART, HIDDEN)
      .replace(/(\bBearer\s+|[?&](?:api[-_]?)?key=|\bkey provided: )[^\s"'&]+/gi, `$1${HIDDEN}`)
      .replace(/[\w-]{16,}/g, (word) => (isRandom(word) ? HIDDEN : word))
      .replace(/:\/\/[^/\s@]+@/g, "://");
}
