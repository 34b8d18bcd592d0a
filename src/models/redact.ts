import { keyVariables } from "./providers.js";

const HIDDEN = "[key]";
// A shorter key is a placeholder such as "none", and hiding it would garble ordinary text.
const SHORTEST_KEY = 8;

/** Hides every provider key that is set in the environment. */
export function keyHider(): (text: string) => string {
  const keys = keyVariables
    .map((name) => process.env[name]?.trim() ?? "")
    .filter((key) => key.length >= SHORTEST_KEY);
  const forms = [...new Set(keys.flatMap((key) => [key, encodeURIComponent(key)]))].sort(
    (a, b) => b.length - a.length,
  );
  return (text) => forms.reduce((rest, key) => rest.replaceAll(key, HIDDEN), text);
}

/** For error messages: also hides what only looks like a key, since servers quote them in part. */
export function hideKeyShapes(text: string): string {
  return text
    .replace(/\b(sk-|AIza|gsk_|xai-|hf_)[\w*.-]{6,}/g, HIDDEN)
    .replace(/(\bBearer\s+|[?&](?:api[-_]?)?key=|\bkey provided: )[^\s"'&]+/gi, `$1${HIDDEN}`)
    .replace(/:\/\/[^/\s@]+@/g, "://");
}
