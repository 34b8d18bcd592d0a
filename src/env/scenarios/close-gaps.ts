const GAP = "{{slot:}}";

const isBlank = (line: string | undefined): boolean => line?.trim() === "";

/** Joins the parts of a text between which something was left out, with no space or line that only it called for. */
export function closeGaps(parts: readonly string[]): string {
  // Each gap must see whether its line goes on, so the other ones are marked until their turn.
  let text = parts.join(GAP);
  for (let at = text.lastIndexOf(GAP); at >= 0; at = text.lastIndexOf(GAP))
    text = join(text.slice(0, at), text.slice(at + GAP.length));
  return text;
}

function join(before: string, after: string): string {
  const [above, below] = [before.split("\n"), after.split("\n")];
  const [left = "", right = ""] = [above.pop(), below.shift()];
  if (!isBlank(left + right)) return [...above, joinWords(left, right), ...below].join("\n");
  const isLast = below.every(isBlank);
  if (isLast) while (isBlank(above.at(-1))) above.pop();
  else if (above.length === 0) while (isBlank(below[0])) below.shift();
  else if (isBlank(above.at(-1)) && isBlank(below[0])) below.shift();
  if (!isLast) return [...above, ...below].join("\n");
  // The text ends in a line break only if it did.
  return below.length > 0 ? [...above, ""].join("\n") : above.join("\n").replace(/\r$/, "");
}

function joinWords(left: string, right: string): string {
  if (isBlank(left)) return left + right.trimStart();
  if (isBlank(right)) return left.trimEnd() + (right.endsWith("\r") ? "\r" : "");
  return /^(\s|[.,;:!?)"'](\s|$))/.test(right) ? left.trimEnd() + right : left + right;
}
