import { paragraph } from "./blocks.js";
import type { Document, PlainBlock } from "./document.js";
import { clipped } from "./exports/text.js";
import { flatten } from "./flatten.js";
import { asMarkdown } from "./markdown.js";
import { counted } from "./terminal.js";

// GitHub takes 65,536 characters in a comment. The rest is for what a workflow adds.
const LONGEST = 60_000;

interface Room {
  rows: number;
  /** Characters in a cell. An item of a list has three times as many, and a paragraph ten. */
  cell: number;
  verbatim: number;
}

const AMPLE: Room = { rows: 20, cell: 200, verbatim: 50_000 };

/** Markdown that fits a pull request's comment. Whatever is cut to make it fit is counted where it stood. */
export function asComment(document: Document, closing: string, room = AMPLE): string {
  const text = asMarkdown({
    title: clipped(document.title, room.cell),
    blocks: [...flatten(document).flatMap((block) => fitted(block, room)), paragraph(closing)],
  }).toWellFormed();
  if (Buffer.byteLength(text) <= LONGEST) return text;
  const less = (size: number): number => Math.floor(size * 0.7);
  return asComment(document, closing, {
    rows: less(room.rows),
    cell: less(room.cell),
    verbatim: less(room.verbatim),
  });
}

function fitted(block: PlainBlock, { rows, cell, verbatim }: Room): PlainBlock[] {
  const within = (most: number) => (text: string) => clipped(text, Math.max(most, 60));
  const leftOut = (count: number, noun: string): PlainBlock[] =>
    count > 0 ? [paragraph(`Left out for length: ${counted(count, `more ${noun}`)}.`)] : [];
  switch (block.type) {
    case "table":
      return [
        { ...block, rows: block.rows.slice(0, rows).map((row) => row.map(within(cell))) },
        ...leftOut(block.rows.length - rows, "row"),
      ];
    case "list":
      return [
        { ...block, items: block.items.slice(0, rows).map(within(cell * 3)) },
        ...leftOut(block.items.length - rows, "item"),
      ];
    case "verbatim": {
      if (block.text.length <= verbatim) return [block];
      const end = Math.max(0, block.text.lastIndexOf("\n", verbatim));
      const rest = block.text.slice(end + 1).split("\n");
      return [{ ...block, text: block.text.slice(0, end) }, ...leftOut(rest.length, "line")];
    }
    default:
      return ["text" in block ? { ...block, text: within(cell * 10)(block.text) } : block];
  }
}
