import { tallyValues } from "../../core/input/group-by.js";
import { isRecord } from "../../core/input/plain-data.js";
import { type Random, randomText } from "../../core/stats/random.js";

export type Row = Record<string, unknown>;

/** The id of a record that has none to follow. */
export function plainId(prefix: string, random: Random): string {
  return `${prefix}_${randomText("0123456789abcdef", 8, random)}`;
}

/** A series and a number in it, as in TR-0231, m2 and 1042. */
export const NUMBERED = /^([A-Za-z]*|.*[^A-Za-z\d][A-Z]?)(\d+)$/;
const NAMES = ["name", "title", "subject", "counterparty", "summary", "label", "reference"];
const TRIES_FOR_EACH_LENGTH = 20;

/** Gives one service's new records ids like those of its old ones, and never the same id twice. */
export class NewIds {
  private readonly taken = new Set<string>();

  /** `first` is the service's first state. */
  constructor(
    first: object,
    private readonly random: Random,
  ) {
    for (const rows of Object.values(first)) if (Array.isArray(rows)) this.reserve(rows);
  }

  reserve(rows: readonly unknown[]): void {
    for (const row of rows) if (isRecord(row) && hasId(row)) this.taken.add(String(row.id));
  }

  /** `prefix` starts the id if `others` have none. */
  next(prefix: string, others: readonly Row[], record: Row): string {
    this.reserve(others);
    const candidate = this.chooseStyle(prefix, others.filter(hasId), record);
    for (let tries = 0; ; tries++) {
      const id = candidate(tries);
      if (this.taken.has(id)) continue;
      this.taken.add(id);
      return id;
    }
  }

  private chooseStyle(prefix: string, others: readonly Row[], record: Row): (tries: number) => string {
    if (others.length === 0) return () => plainId(prefix, this.random);
    const ids = others.map(({ id }) => String(id));
    const isUsual = ({ length }: readonly unknown[]): boolean => 2 * length >= ids.length;
    const numbered = ids.flatMap((id) => NUMBERED.exec(id)?.[1] ?? []);
    const series = commonest(numbered);
    const inSeries = numbered.filter((one) => one === series);
    if (inSeries.length > 1 && isUsual(inSeries)) return () => this.nextIn(series);
    const start = sharedStart(others);
    const slugs = others.filter((row) => isSlug(String(row.id).slice(start.length), row));
    if (isUsual(slugs)) return slugStyle(start, slugs, wordsOfName(record) ?? [prefix]);
    return isUsual(numbered) ? () => this.nextIn(series) : this.randomStyle(start, ids);
  }

  private nextIn(series: string): string {
    let last = "0";
    for (const id of this.taken) {
      const [, start, digits = ""] = NUMBERED.exec(id) ?? [];
      if (start === series && BigInt(digits) >= BigInt(last)) last = digits;
    }
    return series + String(BigInt(last) + 1n).padStart(last.length, "0");
  }

  private randomStyle(start: string, ids: readonly string[]): (tries: number) => string {
    const model = ids.at(-1) ?? "";
    // Two ids may begin alike by chance.
    let fixed = start.length;
    while (ids.length > 2 && fixed < model.length - 3 && ids.every((id) => id[fixed] === model[fixed]))
      fixed++;
    const seen = ids.map((id) => id.slice(fixed)).join("");
    const letters = /[g-z]/i.test(seen) ? "abcdefghijklmnopqrstuvwxyz" : "abcdef";
    const alphabet = [
      /[a-z]/.test(seen) ? letters : "",
      /[A-Z]/.test(seen) ? letters.toUpperCase() : "",
      /\d/.test(seen) || !/[a-z]/i.test(seen) ? "0123456789" : "",
    ].join("");
    const draw = (length: number): string => randomText(alphabet, length, this.random);
    return (tries) =>
      model.slice(0, fixed) +
      model.slice(fixed).replace(/[A-Za-z\d]+/g, ({ length }) => draw(length)) +
      draw(Math.floor(tries / TRIES_FOR_EACH_LENGTH));
  }
}

function hasId({ id }: Row): boolean {
  return typeof id === "number" || (typeof id === "string" && id !== "");
}

/** Of several that are as common, the last. */
function commonest(items: readonly string[]): string {
  return [...tallyValues(items)].sort(([, a], [, b]) => a - b).at(-1)?.[0] ?? "";
}

function wordsOfName(row: Row): string[] | undefined {
  const name = [...NAMES.map((key) => row[key]), ...Object.values({ ...row, id: undefined })].find(
    (value) => typeof value === "string" && /[a-z]/i.test(value),
  );
  return (name as string | undefined)
    ?.slice(0, 200)
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}|['’]|^((re|fwd): )+|\.[a-z]{2,4}$/gu, "")
    .match(/[a-z\d]+/g)
    ?.filter((word, _, { length }) => length === 1 || !["a", "an", "the"].includes(word));
}

/** Such as the `doc-` of doc-budget and doc-rota. */
function sharedStart(rows: readonly Row[]): string {
  const [, start = "", word = ""] = /^(([A-Za-z]+)[-_.:/])./.exec(String(rows[0]?.id)) ?? [];
  const isPartOfName = rows.length === 1 && wordsOfName(rows[0] ?? {})?.includes(word);
  return !isPartOfName && rows.every(({ id }) => String(id).startsWith(start)) ? start : "";
}

function isSlug(text: string, row: Row): boolean {
  const words = text.split(/[-_.]/);
  if (!words.every((word) => /^([a-z]+\d{0,2}|\d+)$/.test(word))) return false;
  const name = wordsOfName(row) ?? [];
  if (words.some((word) => /^[a-z]{2}/.test(word) && name.includes(word))) return true;
  return !NUMBERED.test(text) && words.some((word) => /^(?=.*[aeiouy])[a-z]{3,}$/.test(word));
}

function slugStyle(start: string, slugs: readonly Row[], words: string[]): (tries: number) => string {
  const texts = slugs.map(({ id }) => String(id).slice(start.length));
  const separator = /[-_.]/.exec(texts.join(""))?.[0] ?? "-";
  const most = texts.reduce((so, text) => Math.max(so, text.split(/[-_.]/).length), 1);
  return (tries) => start + [...words.slice(0, most), ...(tries > 0 ? [tries + 1] : [])].join(separator);
}
