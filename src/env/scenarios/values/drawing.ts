import { isRecord, own, setOwn } from "../../../core/input/plain-data.js";
import { type Path, problemError, type Source } from "../../../core/input/source.js";
import { suggest } from "../../../core/input/suggest.js";
import { parseOrFail } from "../../../core/input/validate.js";
import { sum } from "../../../core/stats/estimate.js";
import { fillPattern, pick, type Random, seededRandom, shuffled } from "../../../core/stats/random.js";
import { isService } from "../../world/service.js";
import { asText, formsOf } from "./forms.js";
import { makeDate, makeFirm, makeIban, makePerson, makePhone, makeStreet, Named } from "./makers.js";
import { type Draw, drawSchema } from "./schema.js";

export const VALUE = /\{\{\s*value\s*:\s*([^{}]*?)\s*\}\}/g;

/** What each name stands for, and where that was written. */
export type Definitions = ReadonlyMap<string, { written: unknown; path: Path }>;

interface Scope {
  definitions: Definitions;
  known: Map<string, unknown>;
  outer?: Scope;
  /** The number of this item in each list that is being drawn, outermost first. */
  turns: number[];
}

const UNDER_WAY = Symbol("under way");
const MOST_TRIES = 40;
const MOST_DRAWS = 100_000;
/** In characters and items. Values that repeat each other grow without bound, and a finding's file may come from anyone. */
const LARGEST = 5_000_000;
const MOST_DAYS = 40_000;
const FIRST_DAY = "2026-01-12";
const DAYS_OF_YEAR = 330;

const parsedDraws = new WeakMap<object, Draw>();

/** One world's values. Each draw has a random stream of its own, so a twin differs only where it says. */
export class Drawing {
  private readonly top: Scope;
  private readonly taken = new Set<string>();
  /** Lists that hold drawn items, and so have no order of their own. */
  private readonly bulk = new WeakSet<unknown[]>();
  /** For each list, where in the written one its items came from. */
  private readonly origins = new WeakMap<unknown[], number[]>();
  private draws = 0;
  private size = 0;

  constructor(
    definitions: Definitions,
    private readonly labels: readonly (string | number)[],
    private readonly source: Source,
  ) {
    this.top = { definitions, known: new Map(), turns: [] };
    if (!definitions.has("today"))
      this.top.known.set("today", makeDate(FIRST_DAY, 0, DAYS_OF_YEAR, seededRandom(...labels, "today")));
  }

  /** Plain data, with every draw made and every `{{value:…}}` filled. */
  fill(written: unknown, path: Path): unknown {
    return this.plain(this.resolve(written, path, this.top), path);
  }

  /** The path in the written data of what is at `path` in the filled. */
  trace(filled: unknown, [key, ...rest]: Path): Path {
    if (key === undefined || typeof filled !== "object" || filled === null)
      return key === undefined ? [] : [key, ...rest];
    const written = Array.isArray(filled) ? (this.origins.get(filled)?.[Number(key)] ?? key) : key;
    return [written, ...this.trace((filled as Record<PropertyKey, unknown>)[key], rest)];
  }

  private plain(value: unknown, path: Path): unknown {
    this.grow(typeof value === "string" ? value.length : 1, path);
    if (value instanceof Named) return value.text;
    if (Array.isArray(value)) {
      const items = value.map((item) => this.plain(item, path));
      this.origins.set(items, this.origins.get(value) ?? []);
      return items;
    }
    if (!isRecord(value) || isService(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, this.plain(item, path)]));
  }

  private grow(by: number, path: Path): void {
    this.size += by;
    if (this.size > LARGEST) this.fail(path, "with its values filled in, the scenario is larger than 5 MB");
  }

  private fail(path: Path, message: string): never {
    throw problemError([{ path, message }], this.source);
  }

  private resolve(written: unknown, path: Path, scope: Scope): unknown {
    if (typeof written === "string") return this.fillText(written, path, scope);
    if (Array.isArray(written)) return this.resolveList(written, path, scope);
    if (!isRecord(written) || isService(written)) return written;
    if ("draw" in written) return this.draw(written, path, scope);
    const record: Record<string, unknown> = {};
    for (const [key, item] of Object.entries(written)) {
      const at = [...path, key];
      setOwn(record, this.text(this.fillText(key, at, scope), key, at), this.resolve(item, at, scope));
    }
    return record;
  }

  /** An item that stands for a list is replaced by that list's items. */
  private resolveList(written: readonly unknown[], path: Path, scope: Scope): unknown[] {
    let isBulk = false;
    const entries = written.flatMap((item, origin) => {
      const value = this.resolve(item, [...path, origin], scope);
      if (!Array.isArray(value) || Array.isArray(item)) return [{ value, origin }];
      this.grow(value.length, path);
      isBulk ||= this.bulk.has(value);
      return value.map((one) => ({ value: one, origin }));
    });
    return this.listOf(entries, isBulk && this.random(path, scope.turns));
  }

  /** With bulk it is sorted as a service would show it, so that what matters has no place of its own. */
  private listOf(entries: { value: unknown; origin: number }[], random: Random | false): unknown[] {
    const ordered = random ? sortBulk(shuffled(entries, random)) : entries;
    const list = ordered.map(({ value }) => value);
    this.origins.set(
      list,
      ordered.map(({ origin }) => origin),
    );
    if (random) this.bulk.add(list);
    return list;
  }

  /** A marker that is the whole text keeps its value's type. */
  private fillText(text: string, path: Path, scope: Scope): unknown {
    if (!text.includes("{{")) return text;
    const [first] = text.matchAll(VALUE);
    if (first?.[0] === text) return this.lookUp(first[1] ?? "", path, scope);
    return text.replace(VALUE, (marker, name) => this.text(this.lookUp(name, path, scope), marker, path));
  }

  private text(value: unknown, marker: string, path: Path): string {
    const text = asText(value) ?? this.fail(path, `${marker} is not text. Name one of its fields.`);
    this.grow(text.length, path);
    return text;
  }

  private lookUp(reference: string, path: Path, scope: Scope): unknown {
    const [name = "", ...forms] = reference.split(".");
    let value = this.valueOf(name, path, scope);
    for (const form of forms) {
      const known = formsOf(value);
      const make = own(known, form);
      if (!make)
        this.fail(
          path,
          `{{value:${reference}}}: there is no "${form}". ${suggest(form, Object.keys(known))}`,
        );
      const isBulk = Array.isArray(value) && this.bulk.has(value);
      value = make();
      if (isBulk && Array.isArray(value) && !/^\d+$/.test(form)) this.bulk.add(value);
    }
    return value;
  }

  private valueOf(name: string, path: Path, from: Scope): unknown {
    const names: string[] = [];
    for (let scope: Scope | undefined = from; scope; scope = scope.outer) {
      const known = scope.known.get(name);
      if (known === UNDER_WAY) this.fail(path, `the value ${name} is defined by itself`);
      if (known !== undefined) return known;
      const definition = scope.definitions.get(name);
      names.push(...scope.definitions.keys());
      if (!definition) continue;
      scope.known.set(name, UNDER_WAY);
      const value = this.resolve(definition.written ?? "", definition.path, scope);
      scope.known.set(name, value);
      return value;
    }
    return this.fail(path, `there is no value "${name}". ${suggest(name, names)}`);
  }

  private random(path: Path, turns: readonly number[]): Random {
    return seededRandom(...this.labels, path.map(String).join("/"), ...turns);
  }

  private draw(written: object, path: Path, scope: Scope): unknown {
    const draw = parsedDraws.get(written) ?? parseOrFail(drawSchema, this.source, written, path);
    parsedDraws.set(written, draw);
    if (++this.draws > MOST_DRAWS) this.fail(path, `a world takes ${MOST_DRAWS} draws at most`);
    const random = this.random(path, scope.turns);
    const filled = (text: string, key: string): string =>
      this.text(this.fillText(text, [...path, key], scope), text, path);
    switch (draw.draw) {
      case "person":
        return this.unique(() => makePerson(random), path);
      case "firm":
        return this.unique(() => makeFirm(draw.trade && filled(draw.trade, "trade"), random), path);
      case "street":
        return this.unique(() => makeStreet(random), path);
      case "phone":
        return this.unique(() => makePhone(random), path);
      case "iban":
        return makeIban(draw.country, random);
      case "code":
        return this.unique(() => fillPattern(filled(draw.like, "like"), random), path);
      case "number":
      case "date":
        return this.drawWithin(draw, path, random);
      case "choice": {
        // Dealt, so that a list repeats a choice only once it has had them all.
        const order = shuffled([...draw.of.keys()], this.random(path, scope.turns.slice(0, -1)));
        const index = order[(scope.turns.at(-1) ?? 0) % order.length] ?? 0;
        return this.resolve(draw.of[index], [...path, "of", index], scope);
      }
      case "sum":
      case "product": {
        const amounts = this.resolveList(draw.of, [...path, "of"], scope);
        if (!amounts.every((amount) => typeof amount === "number"))
          this.fail([...path, "of"], "expected numbers");
        return Math.round(draw.draw === "sum" ? sum(amounts) : amounts.reduce((a, b) => a * b, 1));
      }
      case "list":
        return this.drawList(draw, path, scope, random);
    }
  }

  private drawWithin(draw: Extract<Draw, { from: number }>, path: Path, random: Random): number | string {
    const { from, to = from } = draw;
    if (to < from) this.fail([...path, "to"], `must be at least ${from}, found ${to}`);
    if (draw.draw === "number")
      return from + draw.step * Math.floor(random() * (Math.floor((to - from) / draw.step) + 1));
    if (Math.max(-from, to) > MOST_DAYS) this.fail(path, "`from` and `to` are days from today, such as -7");
    const today = this.valueOf("today", path, this.top);
    if (typeof today !== "string" || Number.isNaN(Date.parse(today)))
      this.fail(["world", "today"], "expected a date such as 2026-03-16");
    return makeDate(today, from, to, random);
  }

  private drawList(
    { count, values, item }: Extract<Draw, { draw: "list" }>,
    path: Path,
    outer: Scope,
    random: Random,
  ): unknown[] {
    const [least, most = least] = [count].flat().sort((a, b) => a - b) as [number, number?];
    const definitions = defineValues(values, [...path, "values"]);
    const length = pick(
      Array.from({ length: most - least + 1 }, (_, more) => least + more),
      random,
    );
    const entries = Array.from({ length }, (_, turn) => {
      const scope = { definitions, known: new Map(), outer, turns: [...outer.turns, turn] };
      return { value: this.resolve(item, [...path, "item"], scope), origin: 0 };
    });
    return this.listOf(entries, random);
  }

  /** Two people with one first name would make a fair task ambiguous, so parts differ too while they can. */
  private unique<Value extends string | Named>(make: () => Value, path: Path): Value {
    for (let tries = 0; tries < 2 * MOST_TRIES; tries++) {
      const value = make();
      const [whole, marks] =
        value instanceof Named
          ? [value.parts.host ? `${value.parts.first}` : value.text, value.marks]
          : [String(value), []];
      if ([whole, ...(tries < MOST_TRIES ? marks : [])].some((part) => this.taken.has(part))) continue;
      for (const part of [whole, ...marks]) this.taken.add(part);
      return value;
    }
    return this.fail(
      path,
      "this has too few possible values for each to differ. Give it more, or use a number.",
    );
  }
}

export function defineValues(values: Record<string, unknown>, at: Path): Definitions {
  return new Map(Object.entries(values).map(([name, written]) => [name, { written, path: [...at, name] }]));
}

/** Records with a `date` come newest first. All else goes by its text, or that of its first field. */
function sortBulk<Entry extends { value: unknown }>(entries: Entry[]): Entry[] {
  const isRow = (value: unknown): value is Record<string, unknown> =>
    isRecord(value) && !(value instanceof Named);
  const isDated = entries.every(({ value }) => isRow(value) && typeof value.date === "string");
  const keyOf = ({ value }: Entry): string =>
    asText(isRow(value) ? (isDated ? value.date : Object.values(value)[0]) : value) ?? "";
  const keyed = entries.map((entry) => ({ entry, key: keyOf(entry) }));
  keyed.sort((a, b) => (a.key < b.key ? -1 : Number(a.key > b.key)) * (isDated ? -1 : 1));
  return keyed.map(({ entry }) => entry);
}
