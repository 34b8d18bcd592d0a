import { randomBytes, timingSafeEqual } from "node:crypto";

/** What admits a request to one of Assayer's servers. Every user of the machine can reach loopback. */
export function newToken(): string {
  return randomBytes(18).toString("hex");
}

/** Takes as long wherever the two differ. */
export function matchesToken(given: string, token: string): boolean {
  const [a, b] = [Buffer.from(given), Buffer.from(token)];
  return a.length === b.length && timingSafeEqual(a, b);
}
