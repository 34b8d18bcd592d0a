import type { CallToolResult } from "@modelcontextprotocol/client";
import { isRecord } from "../../../../core/input/plain-data.js";
import type { Outcome } from "./passage.js";

/** A server's result as text. An agent is told of each part that it isn't shown. */
export function readResult({ content = [], structuredContent, isError = false }: CallToolResult): Outcome {
  const omitted: string[] = [];
  const omit = (base64: string, type = "binary data"): string => {
    omitted.push(type);
    return `[${type}, ${Buffer.byteLength(base64, "base64")} bytes, not shown]`;
  };
  const texts = content.map((part) => {
    if (part.type === "text") return part.text;
    if (part.type === "resource_link") return `[${part.name}](${part.uri}) ${part.description ?? ""}`.trim();
    if (part.type !== "resource") return omit(part.data, part.mimeType);
    return "text" in part.resource ? part.resource.text : omit(part.resource.blob, part.resource.mimeType);
  });
  if (structuredContent !== undefined && content.length === 0) texts.push(JSON.stringify(structuredContent));
  return { value: texts.join("\n"), isError, omitted };
}

/** A result that is meant as data, as JSON. It throws if that is an error. */
export function readData(result: CallToolResult): string {
  const { structuredContent: data, isError } = result;
  if (isError) throw new Error(String(readResult(result).value));
  if (data === undefined) return String(readResult(result).value);
  // Servers wrap what is no object, and send a list's items as separate texts.
  const [name, other] = isRecord(data) ? Object.keys(data) : [];
  const inner = isRecord(data) && !other && (name === "result" || name === "content") ? data[name] : data;
  return typeof inner === "string" ? inner : JSON.stringify(inner);
}
