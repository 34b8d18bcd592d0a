/**
 * A `Response` whose body has already been read. A real one sets up web streams, which costs more than all the rest
 * of reading a short reply. So this answers what the providers' code asks today, and a real one answers anything else.
 */
export function bufferedResponse(status: number, headers: [string, string][], text: string): Response {
  let real: Response | undefined;
  const realResponse = (): Response => {
    real ??= new Response(text === "" ? null : text, { status, headers });
    return real;
  };
  const getReader = (): object => {
    const chunks = [Buffer.from(text)];
    return {
      read: async () => ({ done: chunks.length === 0, value: chunks.pop() }),
      cancel: async () => undefined,
      releaseLock: () => undefined,
    };
  };
  const quickHeaders = {
    get: (wanted: string) => headers.find(([name]) => name === wanted.toLowerCase())?.[1] ?? null,
    [Symbol.iterator]: () => headers.values(),
  };
  const quick = {
    status,
    statusText: "",
    ok: status >= 200 && status < 300,
    headers: standIn(quickHeaders, () => realResponse().headers),
    body: text === "" ? null : standIn({ getReader }, () => realResponse().body as object),
    text: async () => text,
  };
  return standIn(quick, realResponse);
}

function standIn<Real extends object>(quick: object, real: () => Real): Real {
  return new Proxy(quick, {
    get(_, key) {
      // Every `await` looks for a `then`.
      if (key in quick || key === "then") return Reflect.get(quick, key);
      const found = Reflect.get(real(), key);
      return typeof found === "function" ? found.bind(real()) : found;
    },
  }) as Real;
}
