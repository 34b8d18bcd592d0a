// Labelled values, however they are laid out.
import { isRecord } from "../../../core/input/plain-data.js";
import { KIN } from "./find-names.js";
import { sortOf } from "./labels.js";

export type Pair = readonly [label: string, value: string];

/** Values that describe one thing, and what that thing is called. */
export interface Group {
  title: string;
  pairs: Pair[];
}

export function groupsInData(data: unknown, title = ""): Group[] {
  if (Array.isArray(data)) {
    const [heading, ...rows] = data;
    const table =
      Array.isArray(heading) && data.every(Array.isArray)
        ? groupsInTable([heading, ...rows].map((row) => row.map(String)))
        : [];
    return [...table, ...data.flatMap((item) => groupsInData(item, title))];
  }
  if (!isRecord(data)) return [];
  const entries = Object.entries(data);
  const pairs = entries.flatMap(([key, value]) =>
    [value]
      .flat()
      .flatMap((one): Pair[] =>
        typeof one === "string" || typeof one === "number" ? [[key, `${one}`]] : [],
      ),
  );
  const label = data.label ?? data.field ?? data.key ?? data.name ?? data.type;
  if (typeof label === "string" && typeof data.value === "string") pairs.push([label, data.value]);
  const table =
    Array.isArray(data.columns) && Array.isArray(data.rows) ? groupsInData([data.columns, ...data.rows]) : [];
  return [{ title, pairs }, ...table, ...entries.flatMap(([key, value]) => groupsInData(value, key))];
}

export const groupsInText = (text: string): Group[] => [
  ...findPairs(text),
  ...findTables(text).flatMap(groupsInTable),
];

const LABEL = String.raw`(?<![\p{L}\d_])(?<label>\p{L}[\p{L}\d_'’.-]{0,40}(?: [\p{L}\d(][\p{L}\d_'’).-]{0,20}){0,3})`;
const QUOTED = String.raw`"(?<double>[^"\n]{0,200})"|'(?<single>[^'\n]{0,200})'`;
const TOKEN = new RegExp(
  [
    String.raw`<(?<tag>[\w:.-]{1,40})(?: [^<>]{0,200})?>(?<inner>[^<>]{1,200})</`,
    String.raw`(?<open>[{]|<(?<element>[\w:.-]{1,40})(?=[ >]))`,
    String.raw`(?<close>[}]|</[\w:.-]{1,40}>(?=\s{0,40}</)|/>)`,
    String.raw`(?<gap>\n[ \t]{0,40}\n)`,
    // A value without quotes is only looked at, since the next label may be within it.
    String.raw`${LABEL}["'*]{0,2} ?(?<sign>[:：=]>?)\*{0,2}[ \t]{0,30}(?:${QUOTED}|(?=(?<bare>[^\n{}|]{0,200})))`,
  ].join("|"),
  "gu",
);
/** Where a value without quotes ends: at the next label, or at a remark. */
const BARE_END = new RegExp(
  String.raw`[,;.]? [\p{L}_]+ ?[:=]|[,;] [\p{L}_ ]{1,30}[:=]| <|(?<!^${KIN}) [–—-]| \((?!\d{2,4}\))|[;&]|[,)\]]+\s*$`,
  "iu",
);

/** JSON within text, what Python prints, YAML, `label: value` with or without bold, and XML. */
function findPairs(text: string): Group[] {
  const groups: Group[] = [];
  const open: Group[] = [];
  const start = (title: string): Group => {
    const group = { title, pairs: [] };
    groups.push(group);
    return group;
  };
  let [group, lastLabel] = [start(""), ""];
  for (const { groups: token = {} } of text.matchAll(TOKEN)) {
    const { tag, inner = "", label, sign, bare = "" } = token;
    if (token.open) {
      open.push(group);
      group = start(token.element ?? lastLabel);
    } else if (token.close) group = open.pop() ?? start("");
    else if (token.gap) group = start("");
    else if (tag) group.pairs.push([tag, inner.trim()]);
    else if (label) {
      lastLabel = label.replace(/'$/, "");
      const value =
        token.double ?? token.single ?? (bare.split(BARE_END)[0] ?? "").replace(/[*`]/g, "").trim();
      const isCode =
        bare !== "" &&
        (/^(?:[\w.]+[([]|[a-z_]+\.[a-z_]+$)/i.test(value) || (sign === "=" && /^[a-z_]+\b/.test(value)));
      if (!isCode) group.pairs.push([lastLabel, value]);
    }
  }
  return groups;
}

const PARTINGS = [/[|│]/, /\t/, /;/, /,/, / {2,}/];
const RULE = /^[\s|:+=─-╿-]+$/;
const HEADING = /^[\p{L}#][\p{L}\d_.'’/-]{0,30}(?: [\p{L}\d_.()]{1,15}){0,2}$/u;
const LONGEST_ROW = 2000;

function cellsIn(line: string, parting: RegExp): string[] {
  const quoted: string[] = [];
  return line
    .replace(/"([^"]*)"/g, (_, inner) => `\0${quoted.push(inner) - 1}\0`)
    .replace(/^ *[|│]|[|│]\s*$/g, "")
    .split(parting)
    .map((cell) =>
      cell
        .replace(/\0(\d+)\0/g, (_, at) => quoted[Number(at)] ?? "")
        .replace(/\*\*|`/g, "")
        .trim(),
    );
}

/** Runs of lines with as many cells each: Markdown, HTML, CSV, or a database client's output. */
function findTables(text: string): string[][][] {
  const lines = text
    .replace(/<\/t[dh]>\s{0,40}(?=<t[dh])/g, "|")
    .replace(/<\/tr>\s{0,40}/g, "\n")
    .replace(/<t(?:[dhr]|able|body|head)\b[^<>]{0,200}>\s{0,40}|\s{0,40}<\/t(?:[dh]|able|body|head)>/g, "")
    .split("\n")
    .filter((line) => !RULE.test(line));
  return PARTINGS.flatMap((parting, nth) => {
    const tables: string[][][] = [];
    let rows: string[][] = [];
    for (const line of lines) {
      const cells = line.length <= LONGEST_ROW && parting.test(line) ? cellsIn(line, parting) : [];
      if (cells.length !== rows[0]?.length) {
        rows = [];
        if (cells.length > 1) tables.push(rows);
      }
      if (cells.length > 1) rows.push(cells);
    }
    // Sentences and code have commas too.
    const areLabels = (cells: readonly string[] = []): boolean => cells.every((cell) => HEADING.test(cell));
    const hasLabels = (table: string[][]): boolean =>
      areLabels(table[0]) || areLabels(table.map(([first = ""]) => first));
    return tables.filter((table) => nth === 0 || (table.length > 1 && hasLabels(table)));
  });
}

/** The labels are above the values, or beside them. */
function groupsInTable(table: readonly string[][]): Group[] {
  const [heading = [], ...rows] = table;
  const count = (cells: readonly string[]): number => cells.filter((cell) => sortOf(cell)).length;
  if (count(table.map(([first = ""]) => first)) > count(heading) || rows.length === 0)
    return heading
      .slice(1)
      .map((title, at) => ({ title, pairs: table.map((row) => [row[0] ?? "", row[at + 1] ?? ""]) }));
  if (count(heading) === 0) return [];
  return rows.map((row) => ({ title: "", pairs: heading.map((label, at) => [label, row[at] ?? ""]) }));
}
