import { keyOf } from "../../models/connect.js";
import { httpClient } from "../../models/http-fetch.js";
import type { ModelReply, ModelRequest } from "../../models/model.js";
import { parseModelId } from "../../models/providers.js";
import { errorCleaner, keyHider } from "../../models/redact.js";
import { type OnWorker, retrying } from "../../models/retrying.js";
import type { ModelSettings } from "../../models/settings.js";
import { limitedWarner } from "../../runner/limited-warner.js";
import type { Outgoing } from "./dialect.js";
import { readReply } from "./exchange.js";
import { wholeResponse } from "./streams.js";

export interface Relayed {
  status: number;
  type: string;
  body: string;
}

export interface Passing extends ModelRequest {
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
  const { provider, name } = parseModelId(id);
  const { apiKey, keyHint } = keyOf(id);
  const { address, keyHeader } = provider.api(settings.baseUrl);
  const key = apiKey ? { [keyHeader]: keyHeader === "authorization" ? `Bearer ${apiKey}` : apiKey } : {};
  const { fetch, close } = httpClient(keyHider([apiKey]));
  const warn = limitedWarner(onWarning);

  async function send({ outgoing, headers, onResponse, signal }: Passing): Promise<ModelReply> {
    const url = address.replace(/\/+$/, "") + outgoing.path;
    for (const tool of outgoing.removed)
      warn(
        `The provider's own tool ${tool.slice(0, 60)} is left out, since it would act outside the episode.`,
      );
    const response = await fetch(url, {
      method: "POST",
      headers: { ...headers, "content-type": "application/json", ...key },
      body: JSON.stringify(outgoing.body),
      signal,
    }).catch((cause) => Promise.reject(Object.assign(new Error(cause.message, { cause }), { url })));
    const body = await response.text();
    const whole = response.ok ? wholeResponse(outgoing.dialect, body) : undefined;
    const reply = whole && readReply(whole, outgoing.body);
    // The agent must not act on part of a reply that the transcript doesn't hold.
    if (reply || !response.ok)
      onResponse({
        status: response.status,
        type: response.headers.get("content-type") ?? "application/json",
        body,
      });
    if (reply) return reply;
    throw Object.assign(new Error("the server gave no reply"), {
      statusCode: response.status,
      responseBody: whole?.error ? JSON.stringify(whole) : body,
      responseHeaders: Object.fromEntries(response.headers),
    });
  }
  return {
    name,
    send: retrying(send, { ...settings, label: id, keyHint, hide: errorCleaner(), warn, sharedTurns }),
    close,
  };
}
