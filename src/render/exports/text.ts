import { oneLine } from "../terminal.js";

export { sentences } from "../blocks.js";
export { rateText } from "../figures.js";

/** One line that any encoding can hold. A cut may have split a surrogate pair. */
export function clipped(text: string, most: number): string {
  return oneLine(text, most).toWellFormed();
}
