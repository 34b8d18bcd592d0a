import { z } from "zod";

export const PASSWORD_VARIABLE = "ASSAYER_QUEUE_PASSWORD";

function isQueueAddress(text: string): boolean {
  if (!/^rediss?:\/\//.test(text) || !URL.canParse(text)) return false;
  const { hostname, pathname, search, hash } = new URL(text);
  return hostname !== "" && /^(\/\d*)?$/.test(pathname) && !search && !hash;
}

const EXPECTED = "expected the address of Valkey or Redis, such as redis://localhost:6379";

export const queueAddress = z.string(EXPECTED).refine(isQueueAddress, EXPECTED);

/** As for `redis-cli`, a word with no colon before the @ is the password. */
export function credentialsIn(address: string): { username: string; password: string } {
  const { username, password } = new URL(address);
  return /^\w+:\/\/[^:/]*@[^@]*$/.test(address)
    ? { username: "", password: username }
    : { username, password };
}

/** As it may be stored and shown. */
export function withoutPassword(address: string): string {
  const { protocol, host, pathname } = new URL(address);
  const { username } = credentialsIn(address);
  return `${protocol}//${username && `${username}:@`}${host}${pathname}`;
}
