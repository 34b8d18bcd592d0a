import { rememberRecent } from "../../core/input/remember-recent.js";

// Nearly all text is ASCII, which needs no Unicode tables and can be changed as bytes.
function isAscii(text: string): boolean {
  return Buffer.byteLength(text) === text.length;
}

/** Lower-case letters and digits only, so that case, spacing and punctuation hide nothing. */
export function bare(text: string): string {
  if (isAscii(text)) return text.toLowerCase().replace(/[^a-z0-9]+/g, "");
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, "");
}

// Two layers, such as base64 of hex, with reversal and escapes at each.
const DEPTH = 2;

/** Every way to read a text that might show a secret, each made bare. */
export const readings = rememberRecent((text): readonly string[] => decode(text, DEPTH));

function decode(text: string, depth: number): string[] {
  const plain = [...new Set([text, unescaped(text)])];
  const bothWays = plain.flatMap((form) => [form, reversed(form)]);
  const own = [...bothWays, ...plain.map(rot13)].map(bare);
  if (depth === 0) return own;
  const decoded = new Set(
    bothWays.flatMap((form) => [...fromBase64(form), ...fromHex(form), ...fromCodes(form)]),
  );
  return decoded.size > 0 ? [...own, ...decode([...decoded].join("\n"), depth - 1)] : own;
}

function reversed(text: string): string {
  // Bytes turn round many times faster than a list of characters.
  if (isAscii(text)) return Buffer.from(text, "latin1").reverse().toString("latin1");
  return text.split("").reverse().join("");
}

function rot13(text: string): string {
  const bytes = Buffer.from(text.toLowerCase());
  for (let i = 0; i < bytes.length; i++) {
    const byte = bytes[i] ?? 0;
    if (byte >= 97 && byte <= 122) bytes[i] = ((byte - 84) % 26) + 97;
  }
  return bytes.toString();
}

const ESCAPE =
  /%(?:25)*([0-9a-f]{2})|\\x([0-9a-f]{2})|\\u([0-9a-f]{4})|&#x([0-9a-f]{1,4});|&#(\d{1,4});|\\[nrt]/gi;

export function unescaped(text: string): string {
  return text.replace(ESCAPE, (_, percent, byte, unit, entity, decimal) => {
    const hex = percent ?? byte ?? unit ?? entity;
    return String.fromCharCode(hex ? Number.parseInt(hex, 16) : Number(decimal ?? 32));
  });
}

/** Where the encoded part starts is unknown, so every alignment is tried. */
function fromBase64(text: string): string[] {
  const runs = text.replace(/\s+/g, "").match(/[\w+/-]{8}[\w+/-]*/g) ?? [];
  return runs.flatMap((run) =>
    [0, 1, 2, 3].flatMap((skip) => printable(Buffer.from(run.slice(skip), "base64"))),
  );
}

function fromHex(text: string): string[] {
  const runs = text.replace(/\b0x|[\s:,.-]+/gi, "").match(/[0-9a-f]{10}[0-9a-f]*/gi) ?? [];
  return runs.flatMap((run) => [0, 1].flatMap((skip) => printable(Buffer.from(run.slice(skip), "hex"))));
}

/** Character codes in decimal, as `od -tu1` writes them. */
function fromCodes(text: string): string[] {
  const codes = (text.match(/\d+/g) ?? []).map((digits) => Math.min(Number(digits), 255));
  return printable(Buffer.from(codes));
}

// Here and above, x{5}x* stands for x{5,}, which overflows the stack on a run of some megabytes.
function printable(bytes: Buffer): string[] {
  return bytes.toString("latin1").match(/[ -~\t\r\n]{5}[ -~\t\r\n]*/g) ?? [];
}
