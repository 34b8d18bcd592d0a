import { errorCode, errorMessage } from "../input/errors.js";
import { isRecord, jsonIn, textsIn } from "../input/plain-data.js";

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
  /** Parsed already, where the Responses API reports a failure with the status 200. */
  responseBody?: string | object;
  responseHeaders?: Record<string, string>;
  url?: string;
  name?: string;
  cause?: unknown;
}

const FILTERED =
  /content[_ ]?(filter|policy|management)|ResponsibleAIPolicy|invalid_prompt|\b(bio|cyber|misalignment)_policy|(input|prompt|content)\b.{0,30}\bflagged/i;
const TOO_LONG =
  /context[_ ](length|size|window|limit)|prompt is too long|token count.*exceeds|too many tokens/i;
const BAD_KEY =
  /\bkey (is |was |has |has been )?(not valid|invalid|expired|revoked|disabled)|(invalid|incorrect)[_ ]api[_ ]key|API_KEY_INVALID/i;
const BAD_MODEL =
  /model_not_found|DeploymentNotFound|(invalid|unknown|no such) model|models?\b.{0,100}(not found|does not exist)|not a valid model|: model: \S+ not_found_error/i;
// A quota for the day or the month is not worth waiting for, whatever delay comes with it.
const NO_CREDIT =
  /insufficient_quota|credit balance|billing_hard_limit|billing_error|spend_limit_reached|specified (workspace )?API usage limits|PerDay/i;
// It holds for the requests that have a prefill, which in a probe are few.
const NO_PREFILL = /\bprefill\b/i;
const BAD_SETUP =
  /(does not|doesn't) support|not supported|unsupported|unrecognized request|requires --|API key/i;

export function isTooLong(error: string): boolean {
  return TOO_LONG.test(error);
}

export function classify(error: unknown): Failure {
  const {
    statusCode,
    responseBody: body = "",
    responseHeaders = {},
    url,
    name,
    cause,
  } = (error ?? {}) as ApiError;
  const responseBody = typeof body === "string" ? body : JSON.stringify(body);
  if (name === "AI_LoadAPIKeyError") return { kind: "key", message: errorMessage(error) };
  if (name === "AI_InvalidArgumentError" || name === "AI_LoadSettingError") {
    return { kind: "setup", message: `${errorMessage(error)}: ${errorMessage(cause ?? "")}` };
  }
  if (statusCode === undefined) {
    const refused = `nothing answers at ${url?.split("?")[0]}. Is the server running?`;
    return {
      kind: "transient",
      message: errorCode(cause) === "ECONNREFUSED" ? refused : errorMessage(error),
    };
  }
  const said = errorIn(responseBody);
  // The AI SDK makes up a 400 for a failed response, which may well be the server's fault.
  const status = typeof body === "string" ? statusCode : 200;
  // A reply that can't be read holds the model's words, which say nothing of the request.
  if (status < 300 && !said)
    return {
      kind: "transient",
      message: `HTTP ${status}: unreadable reply: ${responseBody || errorMessage(error)}`,
    };
  // Where the body isn't in the provider's shape, the error has only the status text.
  const message = `HTTP ${status}: ${said?.message || responseBody || errorMessage(error) || "no explanation"}`;
  const kind = classifyFailure(status, `${message.slice(0, 2000)} ${said?.codes}`);
  return {
    kind: asAdvised(kind, responseHeaders),
    message,
    wait: readRetryDelay(responseHeaders) ?? said?.wait,
  };
}

/** OpenAI's and Anthropic's own clients obey this header before the status. */
function asAdvised(kind: Failure["kind"], headers: Record<string, string>): Failure["kind"] {
  const advice = headers["x-should-retry"];
  if (kind === "transient" && advice === "false") return "request";
  return kind === "request" && advice === "true" ? "transient" : kind;
}

/** The server's own account. The rest of the body may quote the prompt or the model. */
function errorIn(body: string): { message: string; codes: string; wait?: number } | undefined {
  const [json] = [jsonIn(body)].flat();
  if (!isRecord(json) || !(json.error ?? json.message ?? json.detail)) return undefined;
  const { message, code, type, status, details } = isRecord(json.error) ? json.error : json;
  const detailed = [details].flat().filter(isRecord);
  const quotas = detailed.flatMap(({ violations }) => [violations].flat().filter(isRecord));
  const reasons = [...detailed, ...quotas].map((one) => one.error_code ?? one.reason ?? one.quotaId);
  // Gemini sends no Retry-After, and gives the delay here, such as "36.4s".
  const delays = detailed.map(({ retryDelay }) => Number.parseFloat(textsIn(retryDelay).join()) * 1000);
  return {
    message: textsIn(message ?? json.error ?? json.detail).join(" "),
    codes: textsIn([code, type, status, reasons]).join(" "),
    wait: delays.find((delay) => delay >= 0),
  };
}

function classifyFailure(status: number, text: string): Failure["kind"] {
  if (status === 402 || NO_CREDIT.test(text)) return "credit";
  if (status === 429 || (status < 300 && /\brate_limit_/.test(text))) return "throttled";
  if (status === 401 || BAD_KEY.test(text)) return "key";
  if (FILTERED.test(text)) return "filtered";
  if (status === 413 || isTooLong(text)) return "too-long";
  // Some gateways give any error of theirs as a 200 or a 500.
  if (BAD_MODEL.test(text)) return status >= 400 && status < 500 ? "model" : "setup";
  if (status < 300 || status >= 500 || status === 408 || status === 409) return "transient";
  if (status === 400 && NO_PREFILL.test(text)) return "request";
  return status < 400 || [403, 404, 405, 407].includes(status) || BAD_SETUP.test(text) ? "setup" : "request";
}

function readRetryDelay(headers: Record<string, string>): number | undefined {
  const after = headers["retry-after"] || "none";
  const waits = [
    Number(headers["retry-after-ms"] || "none"),
    Number(after) * 1000,
    // By the server's own clock, which may not agree with ours.
    Date.parse(after) - (Date.parse(headers.date ?? "") || Date.now()),
  ];
  const wait = waits.find((value) => Number.isFinite(value));
  return wait === undefined ? undefined : Math.max(0, wait);
}
