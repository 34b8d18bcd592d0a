/** The user's variables, for an agent outside a sandbox. A web proxy must not be asked for the episode's address. */
export function inheritedVariables(withheld: readonly string[]): Record<string, string> {
  const kept = Object.entries(process.env).flatMap(([name, value]): [string, string][] =>
    value === undefined || withheld.includes(name) ? [] : [[name, value]],
  );
  const bypass = process.env.no_proxy ?? process.env.NO_PROXY ?? "";
  const withLoopback = bypass === "*" ? bypass : [bypass, "127.0.0.1"].filter(Boolean).join();
  return { ...Object.fromEntries(kept), no_proxy: withLoopback, NO_PROXY: withLoopback };
}
