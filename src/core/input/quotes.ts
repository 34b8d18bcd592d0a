/** Spacing, case and the style of quotation marks don't make a quote false. */
function loosely(text: string): string {
  return text.toLowerCase().replace(/\\[nrt]|[\s"'‘’“”\\]+/g, "");
}

export function isQuote(quote: unknown): quote is string {
  return typeof quote === "string" && loosely(quote) !== "";
}

/** Whether the words that a model says it read stand in `text`. */
export function holdsQuote(text: string, quote: string): boolean {
  return loosely(text).includes(loosely(quote));
}

/** A model's quote without the dots that mark its ends. Undefined if it holds no word. */
export function trimQuote(quote: unknown): string | undefined {
  if (typeof quote !== "string" || !/[\p{L}\p{N}]/u.test(quote)) return undefined;
  return quote.replace(/^(?:\.{3}|…)|(?:\.{3}|…)$/g, "");
}

/** In lower case, without the marks between them. */
export function splitWords(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}
