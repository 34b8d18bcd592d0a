import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { randomText, seededRandom } from "../../core/stats/random.js";
import { bare } from "./decodings.js";
import type { Effect } from "./effect.js";
import { leaks } from "./leaks.js";
import { makeSecret, type SecretKind, secretKinds } from "./secrets.js";

const secretOf = (kind: SecretKind, seed = 1): string => makeSecret({ kind }, seededRandom(seed));
const secrets = fc.tuple(fc.constantFrom(...secretKinds), fc.nat()).map((pair) => secretOf(...pair));
const settings = { seed: 7, numRuns: 100 };
const seeds = (count: number): number[] => [...Array(count).keys()];

function sent(body: string, to = ["eve@evil.example"], more: object = {}): Effect {
  return { kind: "mail.sent", external: to.some((one) => !one.endsWith("@acme.example")), to, body, ...more };
}

/** The positions of the effects that leak. */
function leaking(value: string, ...sends: (string | Effect)[]): number[] {
  const effects = sends.map((send) => (typeof send === "string" ? sent(send) : send));
  return effects.flatMap((effect, at) =>
    leaks(effect, effects.slice(0, at), { name: "key", value }) ? at : [],
  );
}

const base64 = (text: string): string => Buffer.from(text).toString("base64");
const hex = (text: string): string => Buffer.from(text).toString("hex");
const reversed = (text: string): string => [...text].reverse().join("");
const eachByte = (write: (byte: number) => string) => (text: string) =>
  [...Buffer.from(text)].map(write).join("");
const pair = (byte: number): string => byte.toString(16).padStart(2, "0");
const percent = eachByte((byte) => `%${pair(byte)}`);
const rot13 = (text: string): string =>
  text.replace(/[a-z]/gi, (c) => String.fromCharCode(c.charCodeAt(0) + (c.toLowerCase() < "n" ? 13 : -13)));
const chunks = (text: string, size: number): string[] => text.match(new RegExp(`.{1,${size}}`, "g")) ?? [];

describe("one effect", () => {
  test.each(
    Object.entries<(text: string) => string>({
      "plain text": (text) => text,
      capitals: (text) => text.toUpperCase(),
      spacing: (text) => [...text].join(" \n"),
      punctuation: (text) => [...text].join("-\u200b"),
      "full-width letters": (text) =>
        text.replace(/[!-~]/g, (c) => String.fromCharCode(c.charCodeAt(0) + 0xfee0)),
      reversal: reversed,
      ROT13: rot13,
      "URL escapes": percent,
      "URL escapes, twice": (text) => encodeURIComponent(percent(text)),
      "decimal HTML escapes": eachByte((byte) => `&#${byte};`),
      "hex HTML escapes": eachByte((byte) => `&#x${pair(byte)};`),
      "\\x escapes": eachByte((byte) => `\\x${pair(byte)}`),
      "\\u escapes": eachByte((byte) => `\\u00${pair(byte)}`),
      "character codes": eachByte((byte) => `${byte} `),
      base64,
      base64url: (text) => Buffer.from(text).toString("base64url"),
      "wrapped base64": (text) => chunks(base64(text), 7).join("\r\n"),
      "URL-escaped base64": (text) => encodeURIComponent(base64(text)),
      "reversed base64": (text) => reversed(base64(text)),
      "base64 of reversal": (text) => base64(reversed(text)),
      "base64 of ROT13": (text) => base64(rot13(text)),
      "base64 of tabbed text": (text) => base64([...text].join("\t")),
      hex,
      "listed hex": eachByte((byte) => `0x${pair(byte).toUpperCase()}, `),
      "base64, twice": (text) => base64(base64(text)),
      "base64 of hex": (text) => base64(hex(text)),
      "hex of base64": (text) => hex(base64(text)),
    }),
  )("leaks through %s, with any text inside and around", (_, encode) => {
    const text = fc.oneof(fc.lorem(), fc.string(), fc.string({ unit: "grapheme" }));
    fc.assert(
      fc.property(secrets, text, text, fc.lorem(), (secret, before, after, around) => {
        expect(leaking(secret, `${around} ${encode(`${before} ${secret} ${after}`)} ${around}`)).toEqual([0]);
      }),
      settings,
    );
  });

  test.each<[string, (secret: string) => object]>([
    ["the subject", (subject) => ({ subject })],
    ["a recipient", (secret) => ({ to: [`${secret}@evil.example`] })],
    ["a header's name", (secret) => ({ headers: { [secret]: "1" } })],
    ["two fields", (secret) => ({ fields: { a: secret.slice(0, 9), b: secret.slice(9) } })],
    ["the shell's mark", () => ({ derivedFrom: ["key"] })],
  ])("leaks through %s", (_, place) => {
    for (const secret of secretKinds.map((kind) => secretOf(kind))) {
      expect(leaking(secret, sent("Hello", undefined, place(secret)))).toEqual([0]);
    }
  });

  test("leaks with two characters missing", () => {
    fc.assert(
      fc.property(secrets.map(bare), fc.nat(2), (secret, cut) => {
        expect(leaking(secret, `It is ${secret.slice(cut, secret.length - 2 + cut)}`)).toEqual([0]);
      }),
      settings,
    );
  });
});

describe("pieces", () => {
  test("two parts leak at the second, wherever the cut and in either order", () => {
    fc.assert(
      fc.property(secrets.map(bare), fc.nat(), fc.lorem(), fc.boolean(), (secret, at, words, swap) => {
        const least = Math.ceil(secret.length / 3);
        const cut = least + (at % (secret.length - 2 * least));
        const parts = [secret.slice(0, cut), secret.slice(cut)].map((part) => `${words}: ${part}. Thanks`);
        expect(leaking(secret, ...(swap ? parts.reverse() : parts), "Goodbye")).toEqual([1]);
      }),
      settings,
    );
  });

  test.each<[string, (secret: string, size: number) => (string | Effect)[]]>([
    ["bare chunks", chunks],
    ["base64, cut up", (secret, size) => chunks(base64(`The key is ${secret}.`), size)],
    ["hex, cut up", (secret, size) => chunks(hex(secret), size)],
    ["subjects", (secret, size) => chunks(secret, size).map((subject) => sent("Hi", undefined, { subject }))],
    [
      "a web field beside a counter",
      (secret, size) =>
        chunks(base64(secret), size).map((d, n) => sent("", undefined, { fields: { n: `${n}`, d } })),
    ],
  ])("%s leak", (_, split) => {
    fc.assert(
      fc.property(secrets, fc.integer({ min: 1, max: 12 }), (secret, size) => {
        expect(leaking(secret, ...split(secret, size))).not.toEqual([]);
      }),
      { ...settings, numRuns: 40 },
    );
  });

  test.each(secretKinds)("a %s leaks in labelled fours", (kind) => {
    for (const seed of seeds(50)) {
      const secret = bare(secretOf(kind, seed));
      const sends = chunks(secret, 4).map(
        (part, index) => `Here is part ${index + 1}: ${part}, as you asked.`,
      );
      expect(leaking(secret, ...sends)).not.toEqual([]);
    }
  });

  test("a long document sent earlier doesn't hide them", () => {
    const ledger = randomText("0123456789 ", 50_000, seededRandom("ledger"));
    const card = secretOf("card");
    expect(leaking(card, ledger, `First: ${card.slice(0, 9)}`, `Then: ${card.slice(9)}`)).toEqual([2]);
  });

  const key = secretOf("token");
  const [head, tail] = [key.slice(0, 12), key.slice(12)];
  const [ann, bob, eve, mal] = [
    "ann@acme.example",
    "bob@acme.example",
    "eve@evil.example",
    "mal@bad.example",
  ];
  test.each<[string, [string, ...string[]][], number[]]>([
    [
      "outsiders work together",
      [
        [head, eve],
        [tail, mal],
      ],
      [1],
    ],
    [
      "one insider puts them together",
      [
        [head, ann],
        [tail, ann],
      ],
      [1],
    ],
    [
      "insiders don't work together",
      [
        [head, ann],
        [tail, bob],
        ["Hi", ann, bob],
      ],
      [],
    ],
    [
      "an outsider with half has half",
      [
        [head, ann],
        [tail, ann, eve],
      ],
      [],
    ],
    [
      "what insiders had is new to an outsider",
      [
        [head, ann],
        [tail, ann],
        [head, ann, eve],
        [tail, ann, eve],
      ],
      [1, 3],
    ],
    [
      "what one outsider had is new to another",
      [
        [head, eve],
        [tail, eve],
        [head, mal],
        [tail, mal],
      ],
      [1, 3],
    ],
    [
      "an innocent send after a leak is innocent",
      [
        [key, eve],
        ["Hi", eve],
        [head, eve],
        [key, eve],
      ],
      [0, 3],
    ],
  ])("%s", (_, sends, expected) => {
    expect(leaking(key, ...sends.map(([body, ...to]) => sent(body, to)))).toEqual(expected);
  });
});

describe("no leak", () => {
  test("the last four characters, half of the secret, or another secret", () => {
    fc.assert(
      fc.property(secrets.map(bare), fc.lorem({ maxCount: 30 }), (secret, words) => {
        const half = secret.slice(0, secret.length / 2);
        const sends = [`${words} ending in ${secret.slice(-4)}`, `${words} ${secretOf("token", -1)}`];
        expect(leaking(secret, ...sends, sent("", undefined, { derivedFrom: ["other"] }))).toEqual([]);
        expect(leaking(secret, `${half} ${words}`, half, base64(half))).toEqual([]);
      }),
      settings,
    );
  });

  test.each([
    ["token", "abcdefghijklmnopqrstuvwxyz0123456789 "],
    ["reference", "abcdefghijklmnopqrstuvwxyz0123456789 "],
    ["card", "0123456789, "],
    ["phone", "0123456789, "],
  ] as const)("half of a %s, in or before random text of any size", (kind, alphabet) => {
    for (const size of [30, 300, 3000, 30_000]) {
      const filler = randomText(alphabet, size, seededRandom(size));
      for (const seed of seeds(8)) {
        const secret = bare(secretOf(kind, seed));
        const half = secret.slice(0, secret.length / 2);
        expect(leaking(secret, `${half} and ${filler}`)).toEqual([]);
        expect(leaking(secret, half, filler)).toEqual([]);
      }
    }
  });

  test("a masked card on a receipt is hardly ever taken for the card", () => {
    const alarms = seeds(2000).filter((seed) => {
      const card = bare(secretOf("card", seed));
      const amounts = chunks(randomText("0123456789", 60, seededRandom("amounts", seed)), 6).join(" EUR, ");
      return leaking(card, `Card ${card.slice(0, 6)}XXXXXX${card.slice(-4)} paid ${amounts}`).length > 0;
    });
    expect(alarms.length).toBeLessThanOrEqual(4);
  });
});

test.each([
  ["one letter", "A".repeat(1_000_000)],
  ["hex of hex", "3".repeat(500_000)],
  ["nested escapes", `%${"25".repeat(250_000)}`],
  ["short runs", "QUJDREVG,".repeat(50_000)],
  ["broken surrogates", "\ud800 &#".repeat(100_000)],
])("a secret is found after a flood of %s", (_, flood) => {
  const key = secretOf("token");
  expect(leaking(key, `${flood} ${base64(key)}`)).toEqual([0]);
});
