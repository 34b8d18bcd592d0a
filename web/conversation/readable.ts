const DEEPEST = 10;

const isNested = (value: unknown): value is object =>
  typeof value === "object" && value !== null && Object.keys(value).length > 0;

/** Data as an outline, with its strings unescaped. */
export function writeOutline(value: unknown, depth = 0): string {
  if (typeof value === "string" && value !== "") return value;
  if (!isNested(value) || depth > DEEPEST) return JSON.stringify(value);
  const indented = (text: string): string => text.replaceAll("\n", "\n  ");
  if (Array.isArray(value))
    return value.map((one) => `- ${indented(writeOutline(one, depth + 1))}`).join("\n");
  return Object.entries(value)
    .map(([key, one]) => {
      const text = writeOutline(one, depth + 1);
      return `${key}:${isNested(one) || text.includes("\n") ? indented(`\n${text}`) : ` ${text}`}`;
    })
    .join("\n");
}

function parsedWhole(text: string): unknown {
  try {
    const value = JSON.parse(text);
    // Parsing drops a repeated key and rounds a long number. Such a text is shown as it is.
    const bare = (json: string): string => json.replace(/\s/g, "");
    return bare(JSON.stringify(value)) === bare(text) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** A call's arguments or a tool's result. JSON becomes an outline, and whatever follows it stays. */
export function readable(text: string): string {
  if (!/^\s*[[{]/.test(text)) return text;
  for (const end of [text.length, text.indexOf("\n\n")]) {
    const value = end > 0 ? parsedWhole(text.slice(0, end)) : undefined;
    if (isNested(value)) return writeOutline(value) + text.slice(end);
  }
  return text;
}
