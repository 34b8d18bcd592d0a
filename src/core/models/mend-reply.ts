import { isRecord } from "../input/plain-data.js";

/** Some chat-completions servers give a call's arguments as JSON and not as text. It is a call all the same. */
export function withArgumentsAsText(body: string): string {
  if (!/"arguments"\s*:\s*[{[n]/.test(body) || !body.includes('"choices"')) return body;
  try {
    const mend = (key: string, value: unknown): unknown =>
      key === "function" && isRecord(value) && typeof value.arguments === "object"
        ? { ...value, arguments: JSON.stringify(value.arguments ?? {}) }
        : value;
    return JSON.stringify(JSON.parse(body), mend);
  } catch {
    return body;
  }
}
