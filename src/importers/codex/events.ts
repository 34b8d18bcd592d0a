import { isRecord } from "../../core/input/plain-data.js";
import type { Ending } from "../../core/transcript/transcript.js";
import { errorEnding } from "../ending.js";
import { asNumber, asRecord, asText, type Fields } from "../fields.js";

/** Whether the call that this event or item closes has failed. Undefined where it doesn't say. */
export function callFailed(event: Fields): boolean | undefined {
  const result = asRecord(event.result);
  const reply = asRecord(result.Ok ?? result);
  const code = asNumber(event.exit_code);
  if (event.error || "Err" in result || reply.isError === true || event.success === false) return true;
  if (event.status === "failed" || event.status === "declined") return true;
  if (code !== null) return code !== 0;
  return event.success === true ? false : undefined;
}

export function codexErrorEnding(error: unknown): Ending {
  if (!isRecord(error)) return errorEnding(asText(error));
  return errorEnding([error.codex_error_info, error.message].map(asText).filter(Boolean).join(": "));
}

export function abortedEnding(event: Fields): Ending {
  return errorEnding(`the turn was aborted: ${asText(event.reason) || "no reason is given"}`);
}
