import { type Dispatcher, EnvHttpProxyAgent } from "undici";
import { bufferedResponse } from "./buffered-response.js";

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
  const bypass = process.env.no_proxy ?? process.env.NO_PROXY ?? "";
  const dispatcher = new EnvHttpProxyAgent({
    noProxy: bypass === "*" ? bypass : `${bypass},${LOOPBACK}`,
    // The user's timeout is the only one.
    headersTimeout: 0,
    bodyTimeout: 0,
    maxResponseSize: MAX_REPLY_MEGABYTES * 2 ** 20,
  });
  return {
    async fetch(url, init = {}) {
      const { status, headers, bytes } = await exchange(dispatcher, new URL(String(url)), init);
      return bufferedResponse(status, headers, filterBody(decoder.decode(bytes)));
    },
    close: () => dispatcher.destroy(),
  };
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
          resolve({ ...head, bytes: Buffer.concat(chunks) });
        },
        onResponseError(_, error) {
          signal?.removeEventListener("abort", abort);
          reject(error);
        },
      },
    );
  });
}
