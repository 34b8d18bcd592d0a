export type Cell = string | number | boolean | null;

/** One row of CSV, with its line end. Null is an empty cell, and empty text is `""`. */
export function csvLine(cells: readonly Cell[]): string {
  return `${cells.map((cell) => (typeof cell === "string" ? csvText(cell) : String(cell ?? ""))).join(",")}\n`;
}

function csvText(text: string): string {
  // A spreadsheet runs such a cell as a formula, quoted or not, unless an apostrophe comes first.
  const runs = /^(?:\s*[=+\-@＝＋－＠]|[\t\r])/.test(text) && !/^-\d+(?:\.\d+)?$/.test(text);
  const safe = runs ? `'${text}` : text;
  return /^$|[",;\t\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}
