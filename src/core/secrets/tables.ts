import { endOfLine } from "../input/shell-token.js";
import { isChosen, isSecretValue, kindOfSecret } from "./named-values.js";
import type { Span } from "./span.js";

const HEADING = /(?:pass(?:word|wd|phrase)?|pwd|secret|token|key)(?=[\\"*` ]{0,12}(?:[,;|│\t\r\n]|$)| {2})/gi;
const LONGEST_LINE = 2000;
/** The cells of a line, for each way to part them. */
const LAYOUTS: [parting: RegExp, cell: RegExp][] = [
  [/[|│]/, /(?<=^|[|│])[^|│]*/g],
  [/\t/, /(?<=^|\t)[^\t]*/g],
  [/,/, /(?<=^|,)(?:\\*"[^"]*"(?=,|$)|[^,]*)/g],
  [/;/, /(?<=^|;)[^;]*/g],
  [/\S {2,}\S/, /\S+(?: \S+)*/g],
];
const LABEL = /^(?:[\p{L}#][\p{L}\d_ ./-]{0,40})?$/u;
const RULE = /^[\s|:+=─-╿-]*$/;
/** A table may stand in a JSON string, and its lines may be numbered. */
const BEFORE = /^(?:.*\w": ?")?(\s*\d+[→\t])?/;
const AFTER = /"(?:, ?"\w+":.*|[}\]]+)$|\r$/;

interface Cell extends Span {
  value: string;
}

/** The values in a column whose heading names a secret: in CSV, Markdown or a database client's output. */
export function findColumns(text: string): Span[] {
  const spans: Span[] = [];
  for (let match = HEADING.exec(text); match; match = HEADING.exec(text)) {
    const heading = lineFrom(text, text.lastIndexOf("\n", match.index) + 1);
    HEADING.lastIndex = readTable(text, heading, spans);
  }
  return spans;
}

/** Adds its secrets to `spans`, and says where it ends. */
function readTable(text: string, heading: Cell, spans: Span[]): number {
  if (heading.value.length > LONGEST_LINE) return heading.end;
  const [before = "", isNumbered] = BEFORE.exec(heading.value) ?? [];
  const cell = LAYOUTS.find(([parting]) => parting.test(heading.value.slice(before.length)))?.[1];
  if (!cell) return heading.end;
  const names = cellsIn(heading, before.length, cell).map(({ value }) => value.replaceAll(" ", "_"));
  const columns = [...names.keys()].filter((at) => kindOfSecret(names[at] as string));
  const isHeading =
    names.every((name) => LABEL.test(name)) &&
    (names.filter(Boolean).length > 1 || heading.value.startsWith("|"));
  if (columns.length === 0 || !isHeading) return heading.end;
  // A list of arguments in code looks like CSV, so there a word is not taken for a password.
  let isData = /^[^\s,;][^,;]*[,;\t]\S/.test(heading.value.slice(before.length)) && names.at(-1) !== "";
  let reached = heading.end;
  while (reached < text.length) {
    const line = lineFrom(text, reached + 1);
    if (line.value.length > LONGEST_LINE) break;
    if (RULE.test(line.value)) isData ||= /[-─]/.test(line.value);
    else {
      const numbered = isNumbered && BEFORE.exec(line.value)?.[1];
      const row = cellsIn(line, numbered?.length ?? 0, cell);
      if (row.length !== names.length) break;
      for (const at of columns) {
        const { start, end, value } = row[at] as Cell;
        const isValue = isData ? !/\s/.test(value) : isChosen(value) && !/^[a-z_\d]+$|[=(]./.test(value);
        if (isValue && isSecretValue(names[at] as string, value)) spans.push({ start, end });
      }
    }
    reached = line.end;
  }
  return reached;
}

function lineFrom(text: string, start: number): Cell {
  const end = endOfLine(text, start);
  return { start, end, value: text.slice(start, end) };
}

function cellsIn(line: Cell, skipped: number, cell: RegExp): Cell[] {
  return [...line.value.slice(skipped).replace(AFTER, "").matchAll(cell)].map(({ 0: written, index }) => {
    const value = written.trim().replace(/^(?:\\{0,7}["`]|\*\*)(.*?)(?:\\{0,7}["`]|\*\*)$/, "$1");
    const start = line.start + skipped + index + written.indexOf(value);
    return { start, end: start + value.length, value };
  });
}
