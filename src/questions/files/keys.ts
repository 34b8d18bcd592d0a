import { InputError } from "../../core/input/errors.js";
import { LETTERS } from "../item.js";
import { type Options, readText } from "./cells.js";

/** The ways in which a file can name the right option. */
export const keyStyles = ["label", "from-0", "from-1", "text"] as const;
export type KeyStyle = (typeof keyStyles)[number];

export interface Keyed {
  place: string;
  options: Options;
  key: unknown;
}

/** The position that a key names, or -1. */
export function readPosition({ key, options: { texts, labels } }: Keyed, style: KeyStyle): number {
  const text = readText(key);
  if (text === "") return -1;
  if (style === "text") {
    const exact = texts.indexOf(text);
    return exact >= 0 ? exact : texts.findIndex((option) => option.toLowerCase() === text.toLowerCase());
  }
  // A spreadsheet or pandas may write 2 as 2.0.
  const name = text.replace(/^\((.)\)$|^(.)[.)]$|^(\d+)[.,]0+$/, "$1$2$3").toUpperCase();
  const own = labels.findIndex((label) => label.toUpperCase() === name);
  const byLetter =
    name.length === 1 && !labels.some((label) => /^[a-z]$/i.test(label)) ? LETTERS.indexOf(name) : -1;
  const byNumber = /^\d+$/.test(name) ? Number(name) - Number(style === "from-1") : -1;
  const position = style !== "label" ? byNumber : own >= 0 ? own : byLetter;
  return position < texts.length ? position : -1;
}

/**
 * One style for a whole column: the one that fits most rows. Numbers count from 0, as in WMDP and MMLU,
 * unless the options are labelled with them. Counting from 1 is never guessed, since one bad key would suggest it.
 */
export function readStyle(rows: readonly Keyed[], column: string): KeyStyle {
  const fits = (style: KeyStyle): number => rows.filter((row) => readPosition(row, style) >= 0).length;
  const [label, number, text] = [fits("label"), fits("from-0"), fits("text")];
  const hasZero = rows.some((row) => readPosition(row, "from-0") === 0);
  const fromOne = fits("from-1");
  // Columns called option1, option2… may still have keys from 0.
  if (label >= Math.max(number, text) && !(hasZero && number === label && label < rows.length))
    return "label";
  const areNumbers = rows.every(({ key }) => typeof key === "number");
  if (text > number && !(areNumbers && text < rows.length)) return "text";

  const unclear = (row: Keyed, ways: string, flags: string): InputError =>
    new InputError(
      `${row.place}: the key ${JSON.stringify(readText(row.key))} in "${column}" could ${ways}. Say which with ${flags}.`,
    );
  const differs = rows.find((row) => readPosition(row, "text") !== readPosition(row, "from-0"));
  if (text === number && !areNumbers && differs)
    throw unclear(differs, "be an option's position or its text", "--keys from-0, from-1 or text");
  const [first] = rows;
  const isList = rows.every(({ options }) => options.labels.length === 0);
  if (first && !hasZero && fromOne > 0 && !isList)
    throw unclear(first, "count from 0 or from 1", "--keys from-0 or --keys from-1");
  return "from-0";
}

export function whyOutside(row: Keyed, style: KeyStyle): string {
  const { texts, labels } = row.options;
  if (readText(row.key) === "")
    return Array.isArray(row.key)
      ? "the key is a list, and an item has one right option"
      : "the key is empty";
  const names = labels.every(Boolean) && labels.length > 0 ? labels : [...LETTERS.slice(0, texts.length)];
  const range = {
    label: `${names[0]} to ${names.at(-1)}`,
    "from-0": `0 to ${texts.length - 1}`,
    "from-1": `1 to ${texts.length}`,
    text: "by their text",
  }[style];
  const hint =
    style === "from-0" && readPosition(row, "from-1") >= 0
      ? ". If the keys count from 1, add --keys from-1."
      : "";
  return `the key ${JSON.stringify(readText(row.key).slice(0, 60))} is outside the ${texts.length} options (${range})${hint}`;
}
