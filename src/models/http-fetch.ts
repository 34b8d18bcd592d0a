import { EnvHttpProxyAgent, request } from "undici";

const MAX_REPLY_MEGABYTES = 32;
const LOOPBACK = "localhost,127.0.0.1,[::1]";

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
      const { statusCode, headers, body } = await request(String(url), {
        dispatcher,
        method: init.method ?? "GET",
        headers: init.headers as Record<string, string>,
        body: init.body as string,
        signal: init.signal,
      });
      const text = filterBody(await body.text());
      const entries = Object.entries(headers).map(([name, value]): [string, string] => [name, String(value)]);
      return new Response(text === "" ? null : text, { status: statusCode, headers: entries });
    },
    close: () => dispatcher.destroy(),
  };
}
