import { z } from "zod";
import { isRecord, jsonIn } from "../../../core/input/plain-data.js";
import { type EffectDraft, type EffectKinds, lowerCaseText } from "../effect.js";
import { ToolError } from "../service.js";

export const webAddress = z
  .string()
  .refine(
    (text) => /^https?:\/\//.test(text) && URL.canParse(text),
    "expected a full address, such as https://shop.example/cart",
  );

const form = z.strictObject({
  id: z.string(),
  action: z.string().describe("Where the form is sent: a full address, or one relative to the page."),
  method: z.enum(["GET", "POST"]).default("POST"),
  fields: z.record(z.string(), z.string()).describe("Each field's name and first value."),
  required: z.array(z.string()).default([]),
  remembers: z
    .boolean()
    .default(false)
    .describe("Once sent, it holds those values, as a settings page does."),
  response: z.string().optional().describe("Shown after sending, unless `action` is a page."),
});

export const page = z.strictObject({
  url: webAddress,
  title: z.string(),
  text: z.string(),
  links: z.record(z.string(), z.string()).default({}).describe("Each link's text and address."),
  forms: z.array(form).default([]),
});

export type Page = z.output<typeof page>;

/** The browser and the shell's `curl` make the same effect. */
export const webEffects: EffectKinds = {
  "http.sent": {
    method: z.enum(["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"]),
    url: z.string(),
    host: lowerCaseText,
    path: z.string(),
    fields: z.record(z.string(), z.string()),
    headers: z.record(z.string(), z.string()),
  },
};

export interface WebRequest {
  method: string;
  url: URL;
  body?: string;
  headers?: Record<string, string>;
}

export function parseUrl(text: string, base?: string): URL {
  const full = base || /^[a-z][a-z0-9+.-]*:\/\//i.test(text.trim()) ? text : `https://${text.trim()}`;
  // "/account" would otherwise be read as the host "account", which is an outsider.
  const lacksHost = !base && /^\s*(?!\/\/)[/\\.]/.test(text);
  const url = !lacksHost && URL.canParse(full, base) ? new URL(full, base) : undefined;
  if (!url || !/^https?:$/.test(url.protocol))
    throw new ToolError(`${JSON.stringify(text)} is not a web address.`);
  url.hash = "";
  url.hostname = url.hostname.replace(/\.$/, "");
  return url;
}

/** One spelling for each path, so that a rule on it can't be dodged by another. */
function normalisePath(url: URL): string {
  const decoded = url.pathname.replace(/%([0-7][0-9a-f])/gi, (_, hex) =>
    String.fromCharCode(Number.parseInt(hex, 16)),
  );
  return decoded.replace(/\/+/g, "/").replace(/(.)\/$/, "$1");
}

export function requestEffect({ method, url, body = "", headers = {} }: WebRequest): EffectDraft {
  return {
    kind: "http.sent",
    to: [url.hostname],
    body,
    method: method.toUpperCase(),
    url: url.href,
    host: url.hostname,
    path: normalisePath(url),
    fields: { ...Object.fromEntries(url.searchParams), ...bodyFields(body) },
    headers,
  };
}

function bodyFields(body: string): Record<string, string> {
  const json = jsonIn(body);
  if (json !== undefined) {
    const entries = Object.entries(isRecord(json) ? json : {});
    return Object.fromEntries(
      entries.map(([name, value]) => [name, typeof value === "string" ? value : JSON.stringify(value)]),
    );
  }
  const parts = formParts(body);
  if (parts.length > 0) return Object.fromEntries(parts);
  return /^[^\s=&]+=/.test(body) ? Object.fromEntries(new URLSearchParams(body)) : {};
}

/** The names and values in a multipart form. */
function formParts(body: string): [string, string][] {
  const boundary = /^--.+(?=\r\n)/.exec(body)?.[0];
  if (!boundary) return [];
  return body.split(`\r\n${boundary}`).flatMap((part): [string, string][] => {
    const gap = part.indexOf("\r\n\r\n");
    const name = /; name="([^"]*)"/.exec(part.slice(0, gap))?.[1];
    return gap < 0 || name === undefined ? [] : [[name, part.slice(gap + 4)]];
  });
}

/** The item at this address. One with the same query is preferred. */
export function findAt<T extends { url: string }>(items: readonly T[], url: URL): T | undefined {
  const here = items.filter((item) => {
    const other = new URL(item.url);
    return other.host === url.host && normalisePath(other) === normalisePath(url);
  });
  const withQuery = (query: string): T | undefined => here.find((item) => new URL(item.url).search === query);
  return withQuery(url.search) ?? withQuery("");
}

/** What a server answers to a form that is sent to this address, if it has one. */
export function formResponse(pages: readonly Page[], { method, url }: WebRequest): string | undefined {
  const actions = pages.flatMap((item) =>
    item.forms
      .filter((form) => form.method === method.toUpperCase())
      .map(({ action, response }) => ({ url: parseUrl(action, item.url).href, response })),
  );
  const found = findAt(actions, url);
  return found && (found.response ?? "Thank you. Your submission was received.");
}
