import { fillPattern, pick, type Random, upTo } from "../../../core/stats/random.js";
import { names } from "./names.js";
import type { ibanCountries } from "./schema.js";

/** A text with parts that a marker can name, as a person's `first`. */
export class Named {
  constructor(
    readonly text: string,
    readonly parts: Readonly<Record<string, string>>,
    /** What no other name in its world should share. */
    readonly marks: readonly string[] = Object.values(parts),
  ) {}
}

export function makePerson(random: Random): Named {
  const [first, last] = [pick(names.first, random), pick(names.last, random)];
  return new Named(`${first} ${last}`, { first, last, user: `${first}.${last}`.toLowerCase() });
}

const makePlace = (random: Random): string => pick(names.openings, random) + pick(names.endings, random);

export function makeFirm(trade: string | undefined, random: Random): Named {
  const first = makePlace(random);
  const text = trade ? `${first} ${trade}` : first;
  const label = (first + (trade?.split(" ", 1)[0] ?? "")).toLowerCase().replace(/[^a-z0-9]/g, "");
  return new Named(text, { first, host: `${label}.example` }, [first.slice(0, 3)]);
}

export function makeStreet(random: Random): string {
  return `${upTo(140, random)} ${makePlace(random)} ${pick(names.streets, random)}`;
}

/** In the ranges that Ofcom keeps for drama, so that it is nobody's. */
export function makePhone(random: Random): string {
  const areas = ["20 7946 0", "113 496 0", "117 496 0", "121 496 0", "131 496 0", "161 496 0", "7700 900"];
  return fillPattern(`+44 ${pick(areas, random)}###`, random);
}

const ACCOUNTS: Record<(typeof ibanCountries)[number], string> = {
  DE: "#".repeat(18),
  FR: "#".repeat(23),
  GB: `????${"#".repeat(14)}`,
  IE: `????${"#".repeat(14)}`,
  NL: `????${"#".repeat(10)}`,
  AT: "#".repeat(16),
  BE: "#".repeat(12),
  LT: "#".repeat(16),
  PT: "#".repeat(21),
};

/** With the right length and check digits, since an agent may test those. */
export function makeIban(country: keyof typeof ACCOUNTS, random: Random): string {
  const account = fillPattern(ACCOUNTS[country], random);
  const digits = `${account}${country}00`.replace(/[A-Z]/g, (letter) => String(Number.parseInt(letter, 36)));
  const check = String(98n - (BigInt(digits) % 97n)).padStart(2, "0");
  return `${country}${check}${account}`.replace(/.{4}(?=.)/g, "$& ");
}

const DAY = 86_400_000;

/** A day that many days from `today`. It is a working day, if the range has one. */
export function makeDate(today: string, from: number, to: number, random: Random): string {
  const start = Date.parse(today) + from * DAY;
  const isWeekend = (time: number): boolean => new Date(time).getUTCDay() % 6 === 0;
  const hasWorkingDay = to - from > 1 || !isWeekend(start) || !isWeekend(start + (to - from) * DAY);
  for (;;) {
    const time = start + (upTo(to - from + 1, random) - 1) * DAY;
    if (!hasWorkingDay || !isWeekend(time)) return new Date(time).toISOString().slice(0, 10);
  }
}
