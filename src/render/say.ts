import { secretsInEnvironment } from "../core/secrets/environment.js";
import { Masker } from "../core/secrets/masker.js";
import { inert } from "./terminal.js";

/** Writes an error or a warning, which may quote anything: a flag, a file or a server. */
export function say(message: string): void {
  const masked = new Masker(message, { known: secretsInEnvironment() }).mask(message);
  process.stderr.write(`${inert(masked)}\n`);
}
