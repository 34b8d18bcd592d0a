import { oneLine } from "../terminal.js";

/** One line that any encoding can hold. A cut may have split a surrogate pair. */
export function clipped(text: string, most: number): string {
  return oneLine(text, most).toWellFormed();
}
