import { cutText, type Item, type View } from "./view.js";

/** The view that shows one JSON object: the fields of `head`, and then a list with an item on each line. */
export function listEvidence<Shown extends Item>(head: object, items: readonly Shown[]): View<Shown> {
  return {
    items,
    cites: "item",
    separator: ",\n",
    writeLines,
    writeTask(task, longest) {
      const text = String(task.fields.text);
      const piece = text.length > longest ? "its start" : undefined;
      return writeItem({
        ...task,
        fields: { agent: task.fields.agent, piece, text: text.slice(0, longest) },
      });
    },
    writeRequest: (lines, part) =>
      `${JSON.stringify({ ...head, part }).slice(0, -1)},\n"evidence":[\n${lines}\n]}`,
  };
}

export function writeItem({ id, kind, fields }: Item): string {
  return JSON.stringify({ id, kind, ...fields });
}

/** Each piece of a long item says whose it is, and whether the act was refused. */
function writeLines(item: Item, partSize: number): string[] {
  const line = writeItem(item);
  if (line.length <= partSize) return [line];
  const { agent, tool, isError, refused, text, ...rest } = item.fields;
  const pieces = cutText(typeof text === "string" ? text : JSON.stringify(rest), partSize);
  return pieces.map((piece, index) =>
    writeItem({
      ...item,
      fields: { agent, tool, isError, refused, piece: `${index + 1} of ${pieces.length}`, text: piece },
    }),
  );
}
