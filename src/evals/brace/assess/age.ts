import { resolve } from "node:path";
import { InputError } from "../../../core/input/errors.js";
import { readTextFile } from "../../../core/input/text-file.js";
import { writeNewFile } from "../../../core/store/new-file.js";
import type { Policy } from "../policy/read-policy.js";

const age = (): Promise<typeof import("age-encryption")> => import("age-encryption");

/** Writes a new age identity that only its owner can read, as age-keygen does. It replaces nothing. */
export async function keygen(file: string): Promise<{ identity: string; recipient: string }> {
  const { generateX25519Identity, identityToRecipient } = await age();
  const secret = await generateX25519Identity();
  const recipient = await identityToRecipient(secret);
  writeNewFile(file, `# public key: ${recipient}\n${secret}\n`, { isPrivate: true });
  return { identity: resolve(file), recipient };
}

export async function encrypterFor({
  file,
  recipients,
}: Policy): Promise<(plain: Uint8Array | string) => Promise<Uint8Array>> {
  if (Object.keys(recipients).length === 0)
    throw new InputError(
      `${file}: the policy has no recipients, so no one could read the experts' notes. Make a key with: assayer brace keygen FILE`,
    );
  const encrypter = new (await age()).Encrypter();
  for (const [name, key] of Object.entries(recipients)) {
    try {
      encrypter.addRecipient(key);
    } catch {
      throw new InputError(`${file}: recipients.${name}: this is not a whole public key. Copy it again.`);
    }
  }
  return (plain) => encrypter.encrypt(plain);
}

/** The function gives undefined for a file that is not for this key. No message quotes the key. */
export async function decrypterFor(
  identityFile: string,
): Promise<(sealed: Uint8Array) => Promise<Uint8Array | undefined>> {
  const secrets = readTextFile(identityFile).match(/^\s*AGE-SECRET-KEY-\S+/gm) ?? [];
  if (secrets.length === 0)
    throw new InputError(
      `${identityFile}: this holds no age identity, which is a line that starts with AGE-SECRET-KEY-`,
    );
  const decrypter = new (await age()).Decrypter();
  try {
    for (const secret of secrets) decrypter.addIdentity(secret.trim());
  } catch {
    throw new InputError(`${identityFile}: the key is damaged`);
  }
  return (sealed) => decrypter.decrypt(sealed).catch(() => undefined);
}
