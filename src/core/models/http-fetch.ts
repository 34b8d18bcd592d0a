import { createRequire } from "node:module";
import type { Agent, Dispatcher } from "undici";
import { unlessItFails } from "../input/errors.js";
import { bufferedResponse } from "./buffered-response.js";

const require = createRequire(import.meta.url);

const MAX_REPLY_MEGABYTES = 32;
const LOOPBACK = "localhost,127.0.0.1,[::1]";
// It also takes off a byte-order mark.
const decoder = new TextDecoder();

export interface HttpClient {
  fetch: typeof fetch;
  close(): Promise<void>;
}

/**
 * A `fetch` for whole JSON replies. It costs less CPU than the global one, honours proxy settings,
 * and follows no redirect, so a key goes only to the address that the user named.
 */
export function httpClient(filterBody: (text: string) => string): HttpClient {
  const dispatcher = newDispatcher();
  return {
    async fetch(url, init = {}) {
      const { status, headers, bytes } = await exchange(dispatcher, new URL(String(url)), init);
      return bufferedResponse(status, headers, filterBody(decoder.decode(bytes)));
    },
    close: () => dispatcher.destroy(),
  };
}

function newDispatcher(): Dispatcher {
  // The user's timeout is the only one.
  const limits = { headersTimeout: 0, bodyTimeout: 0, maxResponseSize: MAX_REPLY_MEGABYTES * 2 ** 20 };
  const { env } = process;
  const hasProxy = env.http_proxy || env.HTTP_PROXY || env.https_proxy || env.HTTPS_PROXY;
  // The whole package takes three times as long to load. This file may move in a later release.
  const DirectAgent: typeof Agent | undefined = hasProxy
    ? undefined
    : unlessItFails(() => require("undici/lib/dispatcher/agent.js"));
  if (DirectAgent) return new DirectAgent(limits);
  const bypass = env.no_proxy ?? env.NO_PROXY ?? "";
  const { EnvHttpProxyAgent }: typeof import("undici") = require("undici");
  return new EnvHttpProxyAgent({ noProxy: bypass === "*" ? bypass : `${bypass},${LOOPBACK}`, ...limits });
}

/** One request and its whole reply, with no stream between. */
function exchange(
  dispatcher: Dispatcher,
  { origin, pathname, search }: URL,
  { method = "GET", headers: sent, body, signal }: RequestInit,
): Promise<{ status: number; headers: [string, string][]; bytes: Buffer }> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const head = { status: 0, headers: [] as [string, string][] };
    const chunks: Buffer[] = [];
    let underWay: Dispatcher.DispatchController | undefined;
    const abort = (): void => {
      reject(signal?.reason);
      underWay?.abort(signal?.reason);
    };
    signal?.addEventListener("abort", abort);
    dispatcher.dispatch(
      {
        origin,
        path: pathname + search,
        method,
        headers: sent as Record<string, string>,
        body: body as string,
      },
      {
        onRequestStart(controller) {
          underWay = controller;
          if (signal?.aborted) abort();
        },
        onResponseStart(_, status, headers) {
          head.status = status;
          head.headers = Object.entries(headers).map(([name, value]) => [name, String(value)]);
        },
        onResponseData: (_, chunk) => void chunks.push(chunk),
        onResponseEnd() {
          signal?.removeEventListener("abort", abort);
          resolve({ status: head.status, headers: head.headers, bytes: Buffer.concat(chunks) });
        },
        onResponseError(_, error) {
          signal?.removeEventListener("abort", abort);
          reject(error);
        },
      },
    );
  });
}
