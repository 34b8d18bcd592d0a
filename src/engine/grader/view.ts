/** One piece of a transcript. Ids are numbers, in order. The pieces of one message may share an id. */
export interface Item {
  id: string;
  kind: string;
  fields: Record<string, unknown>;
}

/** What a grader is shown. Each line is JSON, so that nothing in it can pass for another or for the end of the data. */
export interface View<Shown extends Item = Item> {
  items: readonly Shown[];
  /** What a citation names. With "agent" it names nothing: it is a bare quote of the agent's words. */
  cites: "item" | "message" | "agent";
  separator: string;
  /** More than one if the item is too long for a part of this size. */
  writeLines(item: Shown, partSize: number): string[];
  /** The start of the task, with which later parts begin. */
  writeTask(task: Shown, longest: number): string;
  /** `part` is such as "2 of 3", unless there is only one. */
  writeRequest(lines: string, part: string | undefined): string;
}

export interface Part<Shown extends Item = Item> {
  request: string;
  /** Those that it shows, whole or in part. */
  items: Shown[];
}

/** A view in parts of about `size` characters, with nothing left out. */
export function splitView<Shown extends Item>(view: View<Shown>, size: number): Part<Shown>[] {
  const task = view.items.find(({ kind }) => kind === "user");
  let part = { lines: [] as string[], items: [] as Shown[] };
  const parts = [part];
  let used = 0;
  for (const item of view.items) {
    for (const line of view.writeLines(item, size)) {
      if (used > 0 && used + line.length > size) {
        const items = task?.fields.text && Number(item.id) > Number(task.id) ? [task] : [];
        part = { lines: items.map((each) => view.writeTask(each, size / 10)), items };
        parts.push(part);
        used = part.lines.join().length;
      }
      part.lines.push(line);
      if (part.items.at(-1) !== item) part.items.push(item);
      used += line.length + view.separator.length;
    }
  }
  return parts.map(({ lines, items }, index) => {
    const place = parts.length > 1 ? `${index + 1} of ${parts.length}` : undefined;
    return { request: view.writeRequest(lines.join(view.separator), place), items };
  });
}

// So that words at a cut are whole in one of the pieces.
const OVERLAP = 200;

/** A text in pieces that each fit in a part. */
export function cutText(text: string, partSize: number): string[] {
  const size = Math.floor(partSize * 0.8);
  const pieces: string[] = [];
  for (let start = 0; start === 0 || start + OVERLAP < text.length; start += size - OVERLAP)
    pieces.push(text.slice(start, start + size));
  return pieces;
}
