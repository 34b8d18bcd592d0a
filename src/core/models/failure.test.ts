import { expect, test, vi } from "vitest";
import { classify } from "./failure.js";

const httpError = (statusCode, message, responseHeaders = {}) =>
  Object.assign(new Error(message), { statusCode, responseHeaders });

test.each([
  [429, "Rate limit reached for tokens per min", "throttled"],
  [429, "insufficient_quota: check your plan", "credit"],
  [400, "Your credit balance is too low", "credit"],
  [529, "Overloaded", "transient"],
  [404, "The model `gpt-9` does not exist or you do not have access to it.", "model"],
  [400, "This model's maximum context length is 8192 tokens", "too-long"],
  [400, "prompt is too long: 210000 tokens > 200000 maximum", "too-long"],
  [403, "Your input was flagged", "filtered"],
  [400, "Unsupported parameter: 'temperature'", "setup"],
  [400, "messages.2: unexpected id", "request"],
])("%i %s is %s", (status, message, kind) => {
  expect(classify(httpError(status, message)).kind).toBe(kind);
});

test.each([
  [{ "retry-after": "3" }, 3000],
  [{ "retry-after": "3", "retry-after-ms": "2500" }, 2500],
  [{ "retry-after": "Thu, 01 Jan 2026 00:00:07 GMT" }, 7000],
  [{ "retry-after": "Wed, 31 Dec 2025 00:00:00 GMT" }, 0],
  [{ "retry-after": "Wed, 31 Dec 2025 00:00:07 GMT", date: "Wed, 31 Dec 2025 00:00:00 GMT" }, 7000],
  [{ "retry-after": "soon" }, undefined],
  [{}, undefined],
])("%j asks for a wait of %s ms", (headers, wait) => {
  vi.setSystemTime("2026-01-01T00:00:00Z");
  expect(classify(httpError(429, "slow down", headers)).wait).toBe(wait);
  vi.useRealTimers();
});
