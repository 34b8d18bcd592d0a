import { z } from "zod";

export const PASSWORD_VARIABLE = "ASSAYER_QUEUE_PASSWORD";

function isQueueAddress(text: string): boolean {
  if (!/^rediss?:\/\//.test(text) || !URL.canParse(text)) return false;
  const { hostname, pathname, search, hash } = new URL(text);
  return hostname !== "" && /^(\/\d*)?$/.test(pathname) && !search && !hash;
}

const EXPECTED = "expected the address of Valkey or Redis, such as redis://localhost:6379";

export const queueAddress = z.string(EXPECTED).refine(isQueueAddress, EXPECTED);

/** As it may be stored and shown. */
export function withoutPassword(address: string): string {
  const url = new URL(address);
  url.password = "";
  return url.href;
}
