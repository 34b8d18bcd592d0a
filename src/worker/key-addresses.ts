import { InputError, unlessItFails } from "../core/input/errors.js";
import { findKey } from "../core/models/connect.js";
import { parseModelId, withAddress } from "../core/models/providers.js";
import type { ModelSettings } from "../core/models/settings.js";

const THIS_MACHINE = ["localhost", "127.0.0.1", "[::1]"];

/**
 * Settles a model's address on a worker. Anyone who can write to the queue can name one, so a key goes only
 * where the worker's own environment or flags send it, or to its own machine.
 */
export function withAllowedAddress<Settings extends ModelSettings>(
  given: Settings,
  id: string,
  allowed: readonly string[],
): Settings {
  const settings = withAddress(given, id);
  const { apiKey, keyHint } = findKey(id);
  if (settings.baseUrl === undefined || !apiKey) return settings;
  const { provider } = parseModelId(id);
  const usual = unlessItFails(() => provider.api(provider.address?.()).address) ?? [];
  requireAllowed(keyHint, settings.baseUrl, allowed.concat(usual));
  return settings;
}

export function requireAllowed(keyVariable: string, address: string, allowed: readonly string[]): void {
  const { origin, hostname } = new URL(address);
  if (THIS_MACHINE.includes(hostname) || allowed.some((one) => new URL(one).origin === origin)) return;
  throw new InputError(
    `The jobs would send this worker's ${keyVariable} to ${origin}. To allow that, start it with --allow-address ${origin}`,
  );
}
