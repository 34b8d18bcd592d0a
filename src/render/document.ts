/** All text is plain. A renderer escapes it, so none of it can become markup. */
export type Block =
  | { type: "heading"; level: 2 | 3; text: string }
  | { type: "paragraph"; text: string }
  | { type: "callout"; tone: "good" | "bad" | "warning"; text: string }
  | { type: "list"; items: string[] }
  | { type: "table"; heading: string[]; rows: string[][] }
  /** Kept as it is, line for line. */
  | { type: "verbatim"; text: string }
  /** Lines to fill in by hand. */
  | { type: "blanks"; labels: string[] }
  | { type: "page-break" };

export interface Document {
  title: string;
  blocks: Block[];
}

export const heading = (text: string, level: 2 | 3 = 2): Block => ({ type: "heading", level, text });
export const paragraph = (text: string): Block => ({ type: "paragraph", text });

/** Nothing, if there are no items. */
export function titledList(title: string, items: readonly string[], level: 2 | 3 = 2): Block[] {
  return items.length === 0 ? [] : [heading(title, level), { type: "list", items: [...items] }];
}

export function tableOf(names: string[], rows: string[][]): Block[] {
  return rows.length === 0 ? [] : [{ type: "table", heading: names, rows }];
}
