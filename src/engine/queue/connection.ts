import { Redis, type RedisOptions } from "ioredis";
import { errorCode, errorMessage, InputError, unlessItFails } from "../../core/input/errors.js";
import { credentialsIn, PASSWORD_VARIABLE, withoutPassword } from "../../core/input/queue-address.js";

// Longer than any blocking read, so that only a dead link is silent for so long.
const SILENT_LINK = 20_000;
const OLDEST = [6, 2] as const;

function optionsFor(address: string): RedisOptions {
  const { protocol, hostname, port, pathname } = new URL(address);
  const { username, password } = credentialsIn(address);
  const decoded = (text: string): string => unlessItFails(() => decodeURIComponent(text)) ?? text;
  return {
    host: hostname.replace(/^\[|\]$/g, ""),
    port: Number(port || 6379),
    db: Number(pathname.slice(1) || 0),
    username: decoded(username) || undefined,
    password: decoded(password) || process.env[PASSWORD_VARIABLE] || undefined,
    ...(protocol === "rediss:" && { tls: {} }),
    protocol: 2,
    socketTimeout: SILENT_LINK,
    // Commands wait for the server to come back. Their callers decide when to give up.
    maxRetriesPerRequest: null,
    retryStrategy: (tries) => Math.min(1000, 100 * tries),
    // Otherwise a timer outlives each link that was closed while it was down.
    disconnectTimeout: 0,
  };
}

/** The server must answer now. After that the link mends itself, and no command fails for the want of it. */
export async function openConnection(address: string): Promise<Redis> {
  const redis = new Redis(optionsFor(address));
  try {
    const info = await new Promise<string>((resolve, reject) => {
      redis.on("error", reject);
      redis.once("close", () => reject(new Error("it closed the connection")));
      redis.info("server").then(resolve, reject);
    });
    const [, major = 0, minor = 0] = (/^redis_version:(\d+)\.(\d+)/m.exec(info) ?? []).map(Number);
    if ((major - OLDEST[0] || minor - OLDEST[1]) < 0)
      throw new Error(`it is Redis ${major}.${minor}, and ${OLDEST.join(".")} or later is needed`);
    return redis;
  } catch (error) {
    redis.disconnect();
    throw new InputError(`The queue at ${withoutPassword(address)} can't be used: ${describeCause(error)}`);
  }
}

function describeCause(error: unknown): string {
  if (errorCode(error) === "ECONNREFUSED") return "nothing answers there. Is Valkey or Redis running?";
  if (/NOAUTH|WRONGPASS/.test(errorMessage(error)))
    return `its password is missing or wrong. Put it in ${PASSWORD_VARIABLE}, or in the address.`;
  return `${errorMessage(error).split("\n")[0]?.slice(0, 200)}.`;
}
