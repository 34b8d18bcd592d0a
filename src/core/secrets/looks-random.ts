const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/i;
const SYLLABLES = /[A-Z]?[a-z]{2,}|[A-Z]{4,}(?![a-z])/g;
const UNSPEAKABLE = /^[^aeiouy]+$|[^aeiouy]{5}|q[^u]|[jvz][^aeiouytp]|x[^aeiouytpc]/i;

/** Whether a machine drew it. A name, a version or a date is made of words, or of short parts. */
export function looksRandom(value: string): boolean {
  // Dashes part a name's words, but among letters that keep changing case they are part of base64.
  const isMixed = (value.match(/[a-z][A-Z]|[A-Z]{2}[a-z]/g)?.length ?? 0) > 2;
  const runs =
    value.replace(isMixed ? /[!#$%&*+@^_/-]/g : /[!#$%&*+@^]/g, "").match(/[A-Za-z\d]{12,}/g) ?? [];
  return UUID.test(value) || runs.some(isRandomRun);
}

function isRandomRun(run: string): boolean {
  if (/^[\da-f]+$/i.test(run)) return run.length >= 16 && /\d/.test(run) && /\D/.test(run);
  if (run.replace(/\d/g, "").length < 4) return false;
  const words = (run.match(SYLLABLES) ?? []).filter((word) => word.length > 2 && !UNSPEAKABLE.test(word));
  const share = words.join("").length / run.length;
  const numbers = run.match(/\d+/g)?.length ?? 0;
  return numbers === 0 ? run.length >= 16 && share < 0.5 : share < (numbers > 2 ? 0.8 : 0.55);
}

/** Such as `model-3f9a1c07b2d48e60.gguf`, whose hash is no key. */
export function isFileName(value: string): boolean {
  return /\.[a-z][a-z\d]{0,10}$/.test(value);
}
