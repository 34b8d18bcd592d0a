import { codeOf, messageOf } from "../input/errors.js";

export interface Failure {
  /**
   * `transient` and `throttled` are worth retrying. `key`, `model` and `credit` would fail for every request.
   * `setup` is the same if no request has yet worked. The rest are about this request alone.
   */
  kind:
    | "transient"
    | "throttled"
    | "key"
    | "model"
    | "credit"
    | "setup"
    | "filtered"
    | "too-long"
    | "request";
  message: string;
  /** How long the server asked us to wait, in milliseconds. */
  wait?: number;
}

interface ApiError {
  statusCode?: number;
  responseBody?: string;
  responseHeaders?: Record<string, string>;
  url?: string;
  name?: string;
  cause?: unknown;
}

const FILTERED =
  /content[_ ]?(filter|policy|management)|ResponsibleAIPolicy|invalid_prompt|moderation|flagged/i;
const TOO_LONG = /context[_ ](length|size|window)|prompt is too long|token count.*exceeds|too many tokens/i;
const BAD_KEY = /api[_ ]key (is )?(not valid|invalid|expired)|(invalid|incorrect)[_ ]api[_ ]key/i;
const BAD_MODEL =
  /model_not_found|DeploymentNotFound|(invalid|unknown|no such) model|model\b.{0,100}(not found|does not exist)|not a valid model/i;
const NO_CREDIT = /insufficient_quota|credit balance|billing_hard_limit/i;
const BAD_SETUP =
  /(does not|doesn't) support|not supported|unsupported|unrecognized request|requires --|API key/i;

export function classify(error: unknown): Failure {
  const {
    statusCode: status,
    responseBody = "",
    responseHeaders = {},
    url,
    name,
    cause,
  } = (error ?? {}) as ApiError;
  if (name === "AI_LoadAPIKeyError") return { kind: "key", message: messageOf(error) };
  if (name === "AI_InvalidArgumentError" || name === "AI_LoadSettingError") {
    return { kind: "setup", message: `${messageOf(error)}: ${messageOf(cause ?? "")}` };
  }
  if (status === undefined) {
    const refused = `nothing answers at ${url?.split("?")[0]}. Is the server running?`;
    return { kind: "transient", message: codeOf(cause) === "ECONNREFUSED" ? refused : messageOf(error) };
  }
  const reason =
    status < 300 ? `unreadable reply: ${responseBody || messageOf(error)}` : explanation(error, responseBody);
  const message = `HTTP ${status}: ${reason}`;
  return {
    kind: kindOf(status, `${message} ${responseBody.slice(0, 4000)}`),
    message,
    wait: waitOf(responseHeaders),
  };
}

function explanation(error: unknown, body: string): string {
  // Where the body isn't in the provider's shape, the error has only the status text.
  return messageOf(error).trim() || body || "no explanation";
}

function kindOf(status: number, text: string): Failure["kind"] {
  if (status < 300 || status >= 500 || status === 408 || status === 409) return "transient";
  if (status === 402 || NO_CREDIT.test(text)) return "credit";
  if (status === 429) return "throttled";
  if (status === 401 || BAD_KEY.test(text)) return "key";
  if (FILTERED.test(text)) return "filtered";
  if (status === 413 || TOO_LONG.test(text)) return "too-long";
  if (BAD_MODEL.test(text)) return "model";
  return status < 400 || [403, 404, 405, 407].includes(status) || BAD_SETUP.test(text) ? "setup" : "request";
}

function waitOf(headers: Record<string, string>): number | undefined {
  const after = headers["retry-after"] || "none";
  const waits = [
    Number(headers["retry-after-ms"] || "none"),
    Number(after) * 1000,
    Date.parse(after) - Date.now(),
  ];
  const wait = waits.find((value) => Number.isFinite(value));
  return wait === undefined ? undefined : Math.max(0, wait);
}
