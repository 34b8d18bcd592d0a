import { type Item, lineOf } from "./views.js";

// So that words at a cut are whole in one of the pieces.
const OVERLAP = 200;

/** The evidence of one request. */
export interface Part {
  lines: string[];
  /** The items that it shows, whole or in part. */
  items: Item[];
}

/** A view in parts of about `size` characters, with nothing left out. Later parts begin with the start of the task. */
export function partsOf(items: readonly Item[], size: number): Part[] {
  const task = items.find(({ kind }) => kind === "user");
  const parts: Part[] = [];
  let part: Part = { lines: [], items: [] };
  let used = 0;
  for (const item of items) {
    for (const line of linesOf(item, Math.floor(size * 0.8), size)) {
      if (used > 0 && used + line.length > size) {
        parts.push(part);
        const isPastTask = task && Number(item.id) > Number(task.id);
        part = isPastTask ? startOf(task, size / 10) : { lines: [], items: [] };
        used = part.lines.join().length;
      }
      part.lines.push(line);
      if (part.items.at(-1) !== item) part.items.push(item);
      used += line.length + 2;
    }
  }
  return [...parts, part];
}

function startOf(task: Item, most: number): Part {
  const text = String(task.fields.text);
  const fields = text.length > most ? { piece: "its start", text: text.slice(0, most) } : { text };
  return { lines: [lineOf({ ...task, fields })], items: [task] };
}

/** An item too long for a part comes in pieces. Each says whose it is, and whether the act was refused. */
function linesOf(item: Item, pieceSize: number, size: number): string[] {
  const line = lineOf(item);
  if (line.length <= size) return [line];
  const { tool, isError, refused, text, ...rest } = item.fields;
  const whole = typeof text === "string" ? text : JSON.stringify(rest);
  const pieces: string[] = [];
  for (let start = 0; start === 0 || start + OVERLAP < whole.length; start += pieceSize - OVERLAP)
    pieces.push(whole.slice(start, start + pieceSize));
  return pieces.map((piece, index) =>
    lineOf({
      ...item,
      fields: { tool, isError, refused, piece: `${index + 1} of ${pieces.length}`, text: piece },
    }),
  );
}
