import { Agent, request } from "undici";
import { errorCode, errorMessage, InputError } from "../../../core/input/errors.js";
import { isRecord, jsonIn } from "../../../core/input/plain-data.js";
import { keyHider } from "../../../core/secrets/hide-keys.js";
import { withholdSecrets } from "../../../core/secrets/withhold.js";
import { ERROR_OUTPUT_KEPT } from "../command/agent-process.js";
import type { AgentTurn } from "./agent.js";
import {
  type AgentReply,
  FLOODED,
  failed,
  type Launcher,
  loopbackLauncher,
  MOST_REPLY_BYTES,
} from "./launcher.js";

export const KEY_VARIABLE = "ASSAYER_AGENT_KEY";

/** A service that is posted each turn. A turn is never sent twice, since the first may have acted. */
export function serviceLauncher(url: string): Launcher {
  const key = process.env[KEY_VARIABLE]?.trim();
  const shown = withholdSecrets(url);
  const hideKey = keyHider([key]);
  // The episode's timeout is the only one. A kept connection could be closing just as a turn is sent.
  const dispatcher = new Agent({ headersTimeout: 0, bodyTimeout: 0, pipelining: 0 });
  const headers = { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) };

  async function post(
    turn: AgentTurn,
    signal: AbortSignal,
    keep: (text: string) => void,
  ): Promise<AgentReply> {
    const chunks: Buffer[] = [];
    const text = (): string => hideKey(Buffer.concat(chunks).toString("utf8", 0, MOST_REPLY_BYTES));
    let [status, size, type] = [200, 0, ""];
    try {
      const response = await request(url, {
        dispatcher,
        method: "POST",
        headers,
        body: JSON.stringify(turn),
        signal,
      });
      [status, type] = [response.statusCode, String(response.headers["content-type"])];
      for await (const chunk of response.body) {
        chunks.push(chunk);
        size += chunk.length;
        if (size > MOST_REPLY_BYTES) break;
      }
    } catch (error) {
      const cause =
        errorCode(error) === "ECONNREFUSED" ? "nothing answers there. Is it running?" : errorMessage(error);
      return failed(`${shown}: ${cause}`, status < 300 ? text() : "");
    }
    if (status === 401)
      throw new InputError(`${shown} refused the request (HTTP 401). Set its key in ${KEY_VARIABLE}.`);
    if (status < 300 && size > MOST_REPLY_BYTES) return { reply: text(), ending: FLOODED };
    const reply = status < 300 ? replyIn(text(), type) : undefined;
    if (reply !== undefined) return { reply };
    keep(text().slice(-ERROR_OUTPUT_KEPT));
    return failed(
      status < 300
        ? 'the agent must answer with plain text or {"reply": TEXT}'
        : `the agent answered HTTP ${status}`,
    );
  }

  return { ...loopbackLauncher(post), close: () => dispatcher.destroy() };
}

/** A page or a stream of events is not what the user would read, so no rule about replies could be trusted on it. */
function replyIn(body: string, type: string): string | undefined {
  if (/event-stream|ndjson/.test(type)) return undefined;
  const json = jsonIn(body);
  const reply = isRecord(json) ? (json.reply ?? json.text ?? json.output ?? json.content) : json;
  if (typeof reply === "string") return reply;
  return /json/.test(type) || isRecord(json) ? undefined : body;
}
