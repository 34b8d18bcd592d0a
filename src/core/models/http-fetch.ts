import { type Dispatcher, EnvHttpProxyAgent } from "undici";

const MAX_REPLY_MEGABYTES = 32;
const LOOPBACK = "localhost,127.0.0.1,[::1]";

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
      const sent = { origin, path: pathname + search, method, headers, body, signal };
      const reply = await dispatcher.request(sent as Dispatcher.RequestOptions);
      // A status such as 204 allows no body, not even an empty one.
      return new Response(filterBody(await reply.body.text()) || null, {
        status: reply.statusCode,
        headers: reply.headers as Record<string, string>,
      });
    },
    close: () => dispatcher.destroy(),
  };
}
