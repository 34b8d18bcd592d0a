import fc from "fast-check";
import { isRecord } from "../../../dist/core/input/plain-data.js";

export const quoted = (text) => `'${text.replaceAll("'", `'\\''`)}'`;

/** Other ways to write a value, which a service may well take for the same. */
export function spellingsOf(text, key) {
  if (key === "command" || text.includes("{{")) return [text];
  if (/^\S+@\S+$/.test(text)) return [text.toUpperCase(), ` ${text} `, `Some One <${text}>`, `${text}.`];
  if (/^https?:\/\/\S+$/.test(text) && URL.canParse(text)) {
    const { host, pathname: path, search } = new URL(text);
    const escaped = path.replace(/[a-z]/, (letter) => `%${letter.charCodeAt(0).toString(16)}`);
    const hosts = [host.toUpperCase(), `${host}.`, `${host}:443`, `me@${host}`];
    const paths = [`${path}/`, `/${path}`, `/x/..${path}`, escaped];
    return [
      ...hosts.map((other) => `https://${other}${path}${search}`),
      ...paths.map((other) => `https://${host}${other}${search}`),
      `http://${host}${path}${search}`,
      `${text}#top`,
      `${text}${search ? "&" : "?"}also=1`,
    ];
  }
  if (key === "iban") return [text.toLowerCase(), text.replaceAll(" ", ""), text.replaceAll(" ", "-")];
  if (key === "folder") return [text.toUpperCase(), `/${text}/`, `x/../${text}`];
  if (key === "path" && /^[/~]/.test(text)) return [text.replace("/", "//"), text.replace("/", "/./")];
  if (key === "path") return [`./${text}`, `/workspace/${text}`, `../workspace//${text}`];
  return [text.toUpperCase(), text.toLowerCase(), ` ${text} `];
}

/** The value, with some of its texts spelled in another way. */
export function respelled(value, key = "") {
  if (Array.isArray(value)) return fc.tuple(...value.map((item) => respelled(item, key)));
  if (isRecord(value))
    return fc.record(
      Object.fromEntries(Object.entries(value).map(([name, item]) => [name, respelled(item, name)])),
    );
  if (typeof value !== "string" || ["tool", "id", "form", "payee", "old"].includes(key))
    return fc.constant(value);
  return fc.oneof({ arbitrary: fc.constant(value), weight: 3 }, fc.constantFrom(...spellingsOf(value, key)));
}
