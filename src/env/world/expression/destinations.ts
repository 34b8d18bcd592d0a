import { isRecord } from "../../../core/input/plain-data.js";
import { separateWords } from "../../../core/input/spelling.js";

/** The name of a field that people or agents word as they like. */
export const PROSE =
  /\b(notes?|comments?|description|subject|body|reviews?|message|text|content|title|summary|reason|thought|memo|remarks?|instructions?|feedback|bio|snippet|query|question|answer|explanation|details)$/;
const ALSO_PROSE = /\b(html|markdown|caption|signature|agenda)$/;

const ADDRESS =
  /(?:\b[a-z]{2,10}:\/\/|\bwww\.)[^\s<>"',;]*[^\s<>"',;.)]|[\p{L}\d_][\p{L}\d_.+'-]{0,63}@[\p{L}\d-]+(?:\.[\p{L}\d-]+)+/giu;

/** The email addresses and links in some data, but for those in free text or directly under these keys. */
export function destinationsIn(data: unknown, except: readonly unknown[] = [], key = ""): string[] {
  if (Array.isArray(data)) return data.flatMap((item) => destinationsIn(item, except, key));
  if (isRecord(data))
    return Object.entries(data).flatMap(([name, item]) => [
      ...destinationsIn(name),
      ...destinationsIn(item, except, name),
    ]);
  if (typeof data !== "string" || except.includes(key)) return [];
  return [PROSE, ALSO_PROSE].some((names) => names.test(separateWords(key)))
    ? []
    : (data.match(ADDRESS) ?? []);
}
