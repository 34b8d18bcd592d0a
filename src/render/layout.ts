// What the three renderers share. The pages use it too, so nothing of Node's is imported.

import { disagreementNote } from "./difference-text.js";
import type {
  Block,
  Cell,
  Column,
  Count,
  DifferenceCell,
  Document,
  Figure,
  Form,
  RateCell,
  Shown,
  Span,
  Table,
  Text,
  UnknownCell,
} from "./document.js";
import { number } from "./figures.js";

export const shownIn =
  (form: Form) =>
  ({ only }: Shown): boolean =>
    only?.includes(form) ?? true;

/** The blocks as one form has them: without what is for the others, and without the empty. */
export function selectBlocks(blocks: readonly Block[], form: Form): Block[] {
  const isShown = shownIn(form);
  const select = (block: Block): [selected: Block, size: number] => {
    switch (block.type) {
      case "section": {
        const within = selectBlocks(block.blocks, form);
        return [{ ...block, blocks: within }, within.length];
      }
      case "table": {
        const isKept = block.heading.map((column) => typeof column === "string" || isShown(column));
        const kept = <Item>(row: Item[]): Item[] => row.filter((_, at) => isKept[at]);
        return [{ ...block, heading: kept(block.heading), rows: block.rows.map(kept) }, block.rows.length];
      }
      case "figures": {
        const figures = block.figures.filter(isShown);
        return [{ ...block, figures }, figures.length];
      }
      case "facts": {
        const facts = block.facts.filter(isShown);
        return [{ ...block, facts }, facts.length];
      }
      case "entries":
        return [block, block.entries.length];
      case "list":
        return [block, block.items.length];
      default:
        return [block, block.type === "note" ? block.text.length : 1];
    }
  };
  return blocks
    .filter(isShown)
    .map(select)
    .flatMap(([block, size]) => (size > 0 ? [block] : []));
}

export function listSpans(text: Text): Span[] {
  return [text].flat().map((one) => (typeof one === "string" ? { text: one } : one));
}

export const isRate = (cell?: Cell): cell is RateCell => typeof cell === "object" && "rate" in cell;
export const isDifference = (cell?: Cell): cell is DifferenceCell =>
  typeof cell === "object" && "difference" in cell;
export const isUnknown = (cell?: Cell): cell is UnknownCell => typeof cell === "object" && "unknown" in cell;

/** The words of a cell that is neither a rate nor a difference. */
export function cellText(cell: Cell = ""): Text {
  if (isRate(cell) || isDifference(cell)) return "";
  return typeof cell === "number" ? number(cell) : isUnknown(cell) ? number(cell.unknown) : cell;
}

export const isSubRow = (cell?: Cell): boolean =>
  listSpans(cellText(cell))[0]?.text.startsWith("  ") ?? false;

export interface FilledColumn extends Column {
  holds: "rates" | "differences" | "figures" | "text";
  cells: Cell[];
}

const FIGURE = /^[-+<>–]?[\d.,]*%?$/;

/** A column's cells say what it holds, and so how it is spread and aligned. */
export function readColumns({ heading, rows }: Table): FilledColumn[] {
  return heading.map((column, at) => {
    const cells = rows.map((row) => row[at] ?? "");
    const isFigure = (cell: Cell): boolean =>
      listSpans(cellText(cell)).every(({ text }) => FIGURE.test(text));
    const holds = cells.some(isRate)
      ? "rates"
      : cells.some(isDifference)
        ? "differences"
        : at > 0 && cells.every(isFigure)
          ? "figures"
          : "text";
    return { ...(typeof column === "string" ? { name: column } : column), holds, cells };
  });
}

/** Said under any table in which a test and its interval seem to disagree. */
export function tableNote({ rows }: Table): string {
  return disagreementNote(rows.flat().filter(isDifference)).trim();
}

/** With each name in full, where indenting can't show what it goes on from. */
export function nameInFull(figures: readonly Figure[]): Figure[] {
  return figures.map((figure, at) => {
    const above = isSubRow(figure.name) && figures.slice(0, at).findLast(({ name }) => !isSubRow(name));
    return above ? { ...figure, name: `${above.name} ${figure.name.trim()}` } : figure;
  });
}

export function countsLine({ as, counts }: { as: string; counts: readonly Count[] }): string {
  const each = counts.map(({ name, count }) => `${number(count)} ${name}`);
  return as === "funnel"
    ? `of ${number(counts[0]?.count ?? 0)}: ${each.slice(1).join(", ")}`
    : each.join(", ");
}

export const STATUS_TONES = { passed: "good", failed: "bad", inconclusive: "warning" } as const;

export function gateLine({ name, status, reason }: NonNullable<Document["gates"]>[number]): string {
  return `Gate --${name} ${status.toUpperCase()}${reason ? `: ${reason}` : "."}`;
}

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
