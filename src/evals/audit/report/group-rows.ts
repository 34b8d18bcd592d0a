import { oneLine } from "../../../render/terminal.js";
import { listNameParts, type Named } from "../summary/group-name.js";

const WIDEST = 56;

/** A group's row of a table. A long name goes on in further rows, since its end is what sets it apart. */
export function groupRows(group: Named, cells: readonly string[], margin = ""): string[][] {
  const lines: string[] = [];
  for (const part of listNameParts(group).map((each) => oneLine(each, WIDEST + 10))) {
    const joined = `${lines.at(-1)}, ${part}`;
    if (lines.length > 0 && joined.length <= WIDEST) lines[lines.length - 1] = joined;
    else lines.push(`${margin}${lines.length > 0 ? "  " : ""}${part}`);
  }
  return lines.map((line, index) => (index === 0 ? [line, ...cells] : [line]));
}
