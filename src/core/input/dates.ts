import { DateTime } from "luxon";

// Neither the machine's zone nor its language may change what is read.
const UTC = { zone: "utc", locale: "en-US" };
/** As spreadsheets save a time. */
const LOOSE_FORMATS = ["", " H:mm", " H:mm:ss", " h:mm a", " h:mm:ss a"].map((time) => `yyyy-M-d${time}`);

/** By the first of Luxon's formats that fits. */
export function parseDate(text: string, formats: readonly string[]): DateTime<true> | undefined {
  return formats.map((format) => DateTime.fromFormat(text, format, UTC)).find((date) => date.isValid);
}

/** Milliseconds since 1970, from a time that is written year first. With no zone it is in UTC. */
export function parseTime(written: string): number | undefined {
  const text = written.trim();
  if (!/^\d{4}-\d\d?(?!\d)/.test(text)) return undefined;
  // Luxon would guess a place for PST or IST. JavaScript knows the names that have one offset.
  if (/ [A-Z]{3}$/.test(text)) return Date.parse(text) || undefined;
  for (const parse of [DateTime.fromISO, DateTime.fromSQL]) {
    const time = parse(text, UTC);
    if (time.isValid) return time.toMillis();
  }
  return parseDate(text, LOOSE_FORMATS)?.toMillis();
}
