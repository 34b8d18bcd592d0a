// Ways to spoil a file. Each is plain data, so that a failing case can be printed and shrunk.
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { pick, share } from "./property.js";

const MARKS = [
  ...[
    '"',
    "'",
    ",",
    ";",
    "\t",
    "\n",
    "\r",
    "\\",
    "{",
    "}",
    "[",
    "]",
    ":",
    ": ",
    "- ",
    "#",
    "&a ",
    "*a",
    "!",
    "|",
  ],
  ...[
    "\0",
    "\ufeff",
    "\u00a0",
    "\u2028",
    "😀",
    "{{",
    "}}",
    "null",
    "NaN",
    "1e999",
    "-",
    "%",
    "---\n",
    "__proto__",
  ],
];

/** Changes to a file's bytes. */
export const byteDamage = fc.array(
  fc.oneof(
    fc.record({ how: fc.constantFrom("drop", "repeat"), at: share, length: fc.integer({ min: 1, max: 80 }) }),
    fc.record({ how: fc.constant("insert"), at: share, mark: fc.constantFrom(...MARKS) }),
    fc.record({ how: fc.constant("set"), at: share, byte: fc.nat(255) }),
    fc.record({ how: fc.constant("cut"), at: share }),
  ),
  { minLength: 1, maxLength: 3 },
);

export function withBytesDamaged(content, changes) {
  return changes.reduce((bytes, { how, at, length, mark, byte }) => {
    const place = Math.floor(at * bytes.length);
    const rest = {
      drop: () => [bytes.subarray(place + length)],
      repeat: () => [bytes.subarray(place, place + length), bytes.subarray(place)],
      insert: () => [Buffer.from(mark), bytes.subarray(place)],
      set: () => [Buffer.from([byte]), bytes.subarray(place + 1)],
      cut: () => [],
    }[how]();
    return Buffer.concat([bytes.subarray(0, place), ...rest]);
  }, Buffer.from(content));
}

const ODD_VALUES = [
  ...[
    null,
    true,
    false,
    0,
    -1,
    0.5,
    1e21,
    1e308,
    "",
    " ",
    "7",
    "constructor",
    "__proto__",
    "\ud83d",
    "{{x}}",
    "(",
    "a/../b",
  ],
  ...[
    [],
    [null],
    [[]],
    ["a", 1],
    [{}],
    {},
    { length: 1 },
    { toString: 1 },
    { type: "text" },
    { role: "tool" },
  ],
];

/** Changes to data that leave it well formed: a value of another kind, or a key that is missing or oddly named. */
export const valueDamage = fc.array(
  fc.oneof(
    {
      weight: 5,
      arbitrary: fc.record({
        how: fc.constant("put"),
        at: share,
        value: fc.noBias(fc.constantFrom(...ODD_VALUES)),
      }),
    },
    fc.record({ how: fc.constantFrom("remove", "wrap"), at: share }),
    fc.record({
      how: fc.constant("rename"),
      at: share,
      name: fc.constantFrom("__proto__", "constructor", ""),
    }),
  ),
  { minLength: 1, maxLength: 3 },
);

const placesIn = (holder) =>
  typeof holder === "object" && holder !== null
    ? Object.keys(holder).flatMap((key) => [[holder, key], ...placesIn(holder[key])])
    : [];

export function withValuesDamaged(data, changes) {
  const copy = JSON.parse(JSON.stringify(data));
  for (const { how, at, value, name } of changes) {
    const [holder, key] = pick(placesIn(copy), at) ?? [{}, ""];
    const old = holder[key];
    const put = (place, next) =>
      Object.defineProperty(holder, place, {
        value: next,
        enumerable: true,
        writable: true,
        configurable: true,
      });
    if (how === "put" || how === "wrap") put(key, how === "put" ? structuredClone(value) : [old]);
    else if (Array.isArray(holder)) holder.splice(Number(key), 1);
    else if (delete holder[key] && how === "rename") put(name, old);
  }
  return copy;
}

/** Ways to save text that must change nothing of what is read. */
export const savings = {
  plain: (text) => Buffer.from(text),
  "with a byte-order mark": (text) => Buffer.from(`\ufeff${text}`),
  "with CRLF": (text) => Buffer.from(text.replaceAll("\n", "\r\n")),
  "as UTF-16": (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
  gzipped: (text) => gzipSync(text),
};
export const saving = fc.constantFrom(...Object.keys(savings));

/** Text with all that a format must escape. It starts and ends with a letter, since readers may trim. */
export const awkwardText = fc
  .array(
    fc.oneof(
      fc.constantFrom(...MARKS.filter((mark) => mark !== "\r")),
      fc.string({ unit: "grapheme", maxLength: 4 }),
    ),
    {
      maxLength: 6,
    },
  )
  .map((pieces) => `q${pieces.join("").replaceAll("\r", "")}z`);

export const csvOf = (rows, delimiter = ",") =>
  rows
    .map((cells) => cells.map((cell) => (/[",;|\t\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell)))
    .map((cells) => `${cells.join(delimiter)}\n`)
    .join("");

export const linesOf = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");
