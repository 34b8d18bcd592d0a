import { isSecretValue, isStandIn } from "./named-values.js";
import type { Span } from "./span.js";

const QUOTE = String.raw`\\{0,7}["']`;
const SECRET = "pass(?:word|wd|phrase|code)|pwd|secret|token|api[ _-]?key";
/** A field that says what its object's value is for. */
const LOCATOR = new RegExp(
  String.raw`\b(?:(?:selector|locator|element|ref|xpath|css|field|label|placeholder|target|id|name|key)${QUOTE}?: ?${QUOTE}([^\n,{}]{0,80}?(?:${SECRET}))(?:[ _-]?(?:input|field|(?:text)?box))?[\\"'\]]{1,12}(?=\s*[,}])|type${QUOTE}?: ?${QUOTE}(password|SecureString)\b)`,
  "gi",
);
const VALUE = new RegExp(
  String.raw`\b(?:value|text|keys|input)${QUOTE}?: ?(${QUOTE})(.{4,400}?)(?<!\\)\1`,
  "di",
);
/** The same in a browser's script: `fill("#password", "…")` or `getByLabel("Password").fill("…")`. */
const TYPED = new RegExp(
  String.raw`(?:\.(?:fill|type)\([^\n,()]{0,80}?(${SECRET})[^\n,()]{0,20}, ?|(${SECRET})[^\n,()]{0,20}\)\.(?:fill|type|send_?keys|pressSequentially)\()(${QUOTE})(.{4,400}?)(?<!\\)\3`,
  "dgi",
);
const REACH = 500;

/** A value that another field of its object names: what is typed into a password box, or a stored parameter. */
export function findSiblingFields(text: string): Span[] {
  const spans: Span[] = [];
  for (const { 1: name, index } of text.matchAll(LOCATOR)) {
    const from = Math.max(0, index - REACH);
    const start = from + text.slice(from, index).lastIndexOf("{") + 1;
    const object = text.slice(start, index + REACH);
    const match = VALUE.exec(object);
    const [at = 0, end = 0] = match?.indices?.[2] ?? [];
    if (!match || /[{}]/.test(object.slice(0, at))) continue;
    const value = match[2] as string;
    if (name ? isSecretValue(name.replaceAll(" ", "_"), value) : !isStandIn(value))
      spans.push({ start: start + at, end: start + end });
  }
  for (const match of text.matchAll(TYPED)) {
    const [start = 0, end = 0] = match.indices?.[4] ?? [];
    if (isSecretValue(`${match[1] ?? match[2]}`.replace(" ", "_"), `${match[4]}`)) spans.push({ start, end });
  }
  return spans;
}
