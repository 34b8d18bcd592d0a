import { isRecord } from "../input/plain-data.js";
import { readStop, reasonOfChoice, type Stop } from "../transcript/stop-reason.js";

const NOT_ENDED: Stop = { stop: "other", stopReason: "the server gave no reason" };

/** How the reply in a provider's whole response stopped. Undefined if it ended normally. */
export function readResponseStop(response: Record<string, unknown>): Stop | undefined {
  const [choice] = [response.choices ?? response.candidates].flat();
  const reason = reasonOfChoice(isRecord(choice) ? choice : response);
  // A home-made chat server may have no such field. One that has it leaves it empty for a reply that it gave up on.
  if (response.choices && reason === undefined) return undefined;
  const details = isRecord(response.incomplete_details) ? response.incomplete_details : {};
  const status = response.status ?? (response.output && "completed");
  // Ollama calls every response completed.
  const written = isRecord(response.usage) ? Number(response.usage.output_tokens) : 0;
  const limit = Number(response.max_output_tokens);
  if (status === "completed" && limit > 0 && written >= limit) return { stop: "length" };
  return readLiveStop(reason ?? response.stop_reason ?? details.reason ?? status);
}

/** Unlike a log, a provider must say why a reply ended. */
export function readLiveStop(reason: unknown): Stop | undefined {
  return typeof reason === "string" && /^(?!none$|null$)\w/i.test(reason) ? readStop(reason) : NOT_ENDED;
}
