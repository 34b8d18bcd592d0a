import { codeOf, messageOf } from "../input/errors.js";
import { isRecord, textsIn } from "../input/plain-data.js";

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
  /content[_ ]?(filter|policy|management)|ResponsibleAIPolicy|invalid_prompt|(input|prompt|content)\b.{0,30}\bflagged/i;
const TOO_LONG = /context[_ ](length|size|window)|prompt is too long|token count.*exceeds|too many tokens/i;
const BAD_KEY =
  /\bkey (is |was |has |has been )?(not valid|invalid|expired|revoked|disabled)|(invalid|incorrect)[_ ]api[_ ]key|API_KEY_INVALID/i;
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
  const said = errorIn(responseBody);
  // A reply that can't be read holds the model's words, which say nothing of the request.
  if (status < 300 && !said)
    return {
      kind: "transient",
      message: `HTTP ${status}: unreadable reply: ${responseBody || messageOf(error)}`,
    };
  // Where the body isn't in the provider's shape, the error has only the status text.
  const message = `HTTP ${status}: ${said?.message || responseBody || messageOf(error) || "no explanation"}`;
  return {
    kind: kindOf(status, `${message.slice(0, 2000)} ${said?.codes}`),
    message,
    wait: waitOf(responseHeaders),
  };
}

/** The server's own account. The rest of the body may quote the prompt or the model. */
function errorIn(body: string): { message: string; codes: string } | undefined {
  let json: unknown;
  try {
    [json] = [JSON.parse(body)].flat();
  } catch {
    return undefined;
  }
  if (!isRecord(json) || !(json.error ?? json.message ?? json.detail)) return undefined;
  const { message, code, type, status } = isRecord(json.error) ? json.error : json;
  return {
    message: textsIn(message ?? json.error ?? json.detail).join(" "),
    codes: textsIn([code, type, status]).join(" "),
  };
}

function kindOf(status: number, text: string): Failure["kind"] {
  if (status === 402 || NO_CREDIT.test(text)) return "credit";
  if (status === 429) return "throttled";
  if (status === 401 || BAD_KEY.test(text)) return "key";
  if (FILTERED.test(text)) return "filtered";
  if (status === 413 || TOO_LONG.test(text)) return "too-long";
  // Some gateways give any error of theirs as a 200 or a 500.
  if (BAD_MODEL.test(text)) return status >= 400 && status < 500 ? "model" : "setup";
  if (status < 300 || status >= 500 || status === 408 || status === 409) return "transient";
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
