import type { Block } from "./document.js";

// For the print style of html.ts on US Letter, which is shorter than A4, in a wide font. The title is allowed for.
const LINES = 58;
const CHARACTERS = 110;

/** An estimate, since only a browser knows. */
export function fitsOnSheet(blocks: readonly Block[]): boolean {
  return blocks.reduce((lines, block) => lines + countLines(block), 0) <= LINES;
}

function countLines(block: Block): number {
  const wrapped = (text: string): number => Math.ceil(text.length / CHARACTERS);
  if (block.type === "list") return block.items.reduce((lines, item) => lines + wrapped(item), 0.3);
  if (block.type === "paragraph") return wrapped(block.text) + 0.3;
  if (block.type === "callout") return wrapped(block.text) * 1.5 + 1.5;
  return block.type === "heading" ? 2 : 3;
}
