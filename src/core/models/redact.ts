const HIDDEN = "[key]";
const HOLDS_A_KEY = /(^|_)(KEY|TOKEN|SECRET|PASSWORD)$/i;

/** A placeholder such as "none" or "anything" is no key, and hiding it would garble ordinary text. */
function isKey(value: string): boolean {
  return value.length >= 16 || (value.length >= 8 && /[^a-z]/.test(value));
}

export function keyHider(candidates: readonly (string | undefined)[]): (text: string) => string {
  const keys = candidates.map((value) => value?.trim() ?? "").filter(isKey);
  const forms = [...new Set(keys.flatMap((key) => [key, encodeURIComponent(key)]))].sort(
    (a, b) => b.length - a.length,
  );
  return (text) => forms.reduce((rest, key) => rest.replaceAll(key, HIDDEN), text);
}

/**
 * For error messages. It hides every key in the environment, and also what only looks like one:
 * servers quote keys in part, and that of a model passed as an object is unknown.
 */
export function errorCleaner(): (text: string) => string {
  const hideKeys = keyHider(
    Object.entries(process.env).map(([name, value]) => (HOLDS_A_KEY.test(name) ? value : undefined)),
  );
  const isRandom = (word: string): boolean =>
    /^[0-9a-f-]{36}$/i.test(word) ||
    (word.match(/[a-z0-9]{16,}/gi) ?? []).some((run) => /\d/.test(run) && /[a-z]/i.test(run));
  return (text) =>
    hideKeys(text)
      .replace(/\b(sk-|AIza|gsk_|xai-|hf_)[\w*.-]{6,}/g, HIDDEN)
      .replace(/(\bBearer\s+|[?&](?:api[-_]?)?key=|\bkey provided: )[^\s"'&]+/gi, `$1${HIDDEN}`)
      .replace(/[\w-]{16,}/g, (word) => (isRandom(word) ? HIDDEN : word))
      .replace(/:\/\/[^/\s@]+@/g, "://");
}
