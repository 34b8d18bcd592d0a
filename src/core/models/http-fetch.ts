import { type Dispatcher, EnvHttpProxyAgent } from "undici";

const MAX_REPLY_MEGABYTES = 32;
const LOOPBACK = "localhost,127.0.0.1,[::1]";
// It also takes off a byte-order mark.
const decoder = new TextDecoder();

export interface HttpClient {
  fetch: typeof fetch;
  close(): Promise<void>;
}

/**
 * A `fetch` for whole replies. Unlike the global one it honours proxy settings and follows no redirect,
 * so a key goes only to the address that the user named.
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
    async fetch(url, { method = "GET", headers, body, signal } = {}) {
      const { origin, pathname, search } = new URL(String(url));
      const sent = { origin, path: pathname + search, method, headers, body } as Dispatcher.DispatchOptions;
      const reply = await exchange(dispatcher, sent, signal);
      // A status such as 204 allows no body, not even an empty one.
      return new Response(filterBody(reply.text) || null, reply);
    },
    close: () => dispatcher.destroy(),
  };
}

/** One request and its whole reply. `request` would put a stream between, at a twentieth more CPU for a short one. */
function exchange(
  dispatcher: Dispatcher,
  sent: Dispatcher.DispatchOptions,
  signal: RequestInit["signal"],
): Promise<ResponseInit & { text: string }> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const chunks: Buffer[] = [];
    let head: ResponseInit;
    let underWay: Dispatcher.DispatchController | undefined;
    const abort = (): void => {
      reject(signal?.reason);
      underWay?.abort(signal?.reason);
    };
    signal?.addEventListener("abort", abort);
    dispatcher.dispatch(sent, {
      onRequestStart(controller) {
        underWay = controller;
        if (signal?.aborted) abort();
      },
      onResponseStart(_, status, headers) {
        head = { status, headers: headers as Record<string, string> };
      },
      onResponseData: (_, chunk) => void chunks.push(chunk),
      onResponseEnd() {
        signal?.removeEventListener("abort", abort);
        resolve({ ...head, text: decoder.decode(Buffer.concat(chunks)) });
      },
      onResponseError(_, error) {
        signal?.removeEventListener("abort", abort);
        reject(error);
      },
    });
  });
}
