import { limitedWarner } from "../../../core/async/limited-warner.js";
import { findKey } from "../../../core/models/connect.js";
import { cutPromptCheck } from "../../../core/models/cut-prompt.js";
import { httpClient } from "../../../core/models/http-fetch.js";
import type { ModelReply, ModelRequest } from "../../../core/models/model.js";
import { locateServer, withFullAddress } from "../../../core/models/providers.js";
import { type OnWorker, retrying } from "../../../core/models/retrying.js";
import type { ModelSettings } from "../../../core/models/settings.js";
import { errorCleaner, keyHider } from "../../../core/secrets/hide-keys.js";
import { NO_USAGE } from "../../../core/transcript/usage.js";
import type { Fields } from "../../../importers/fields.js";
import { type Outgoing, withTurnsBefore } from "./dialect.js";
import { readReply, readRequest } from "./exchange.js";
import { wholeResponse } from "./streams.js";

export interface Relayed {
  status: number;
  type: string;
  body: string;
}

export interface Passing extends ModelRequest {
  /** The name of the model that is to answer. */
  model: string;
  outgoing: Outgoing;
  headers: Record<string, string>;
  /** Is given each response as it came. The last is the agent's. */
  onResponse(response: Relayed): void;
}

/** The real model, and the only holder of its key. */
export interface Upstream {
  name: string;
  send(request: Passing): Promise<ModelReply>;
  close(): Promise<void>;
}

/** Makes the model ready to be passed requests, with the run's retries and throttling. It sends none. */
export function connectUpstream(
  id: string,
  given: ModelSettings,
  onWarning?: (message: string) => void,
  onWorker?: OnWorker,
): Upstream {
  const settings = onWorker?.settle(given, id) ?? given;
  const sharedTurns = onWorker?.turnsFor(id, settings);
  const { apiKey, keyHint } = findKey(id, settings.baseUrl);
  const { fetch, close } = httpClient(keyHider([apiKey]));
  const server = locateServer(id, { apiKey, fetch, settings: withFullAddress(settings) });
  const checkCut = cutPromptCheck(server, id.startsWith("ollama/"));
  const warn = limitedWarner(onWarning);

  /** Throws unless the response is a model's reply. */
  async function post(
    { outgoing, headers, onResponse, signal }: Passing,
    sent: Fields,
  ): Promise<{ reply: ModelReply; whole: Fields; relayed: Relayed }> {
    const url = server.address.replace(/\/+$/, "") + outgoing.path;
    const response = await fetch(url, {
      method: "POST",
      headers: { ...headers, "content-type": "application/json", ...server.headers },
      body: JSON.stringify(sent),
      signal,
    }).catch((cause) => Promise.reject(Object.assign(new Error(cause.message, { cause }), { url })));
    const body = await response.text();
    const { status } = response;
    const relayed = { status, type: response.headers.get("content-type") ?? "application/json", body };
    const whole = response.ok ? wholeResponse(outgoing.dialect, body) : undefined;
    const reply = whole && readReply(whole, sent);
    if (reply) return { reply, whole, relayed };
    // The agent must not act on part of a reply that the transcript doesn't hold.
    if (!response.ok) onResponse(relayed);
    throw Object.assign(new Error("the server gave no reply"), {
      statusCode: status,
      responseBody: whole?.error ? JSON.stringify(whole) : body,
      responseHeaders: Object.fromEntries(response.headers),
    });
  }

  async function send(passing: Passing): Promise<ModelReply> {
    const { outgoing } = passing;
    for (const tool of outgoing.removed)
      warn(
        `The provider's own tool ${tool.slice(0, 60)} is left out, since it would act outside the episode.`,
      );
    const { reply, whole, relayed } = await post(passing, outgoing.body);
    const cut = await checkCut({
      readRequest: () => readRequest(outgoing.body),
      signal: passing.signal,
      response: whole,
      usage: reply.message?.usage ?? NO_USAGE,
      resend: async (turns) => (await post(passing, withTurnsBefore(outgoing, turns))).reply.message?.usage,
    });
    if (cut) return { ending: cut };
    passing.onResponse(relayed);
    return reply;
  }
  return {
    name: server.model,
    send: retrying(send, { ...settings, label: id, keyHint, hide: errorCleaner(), warn, sharedTurns }),
    close,
  };
}
