import type { Redis } from "ioredis";
import type { Decision, JobId, Notice, Update } from "./protocol.js";

export const PREFIX = "assayer";
/** For how long a command, a worker or a turn counts as alive after its last sign of life. */
export const LEASE = 15_000;

const POSTS = `${PREFIX}:posts`;
const WORKERS = `${PREFIX}:workers`;

/** All of a post's keys start alike, those of its BullMQ queue too. */
export const redisKey = (post: string, name: string): string => `${PREFIX}:${post}:${name}`;

/** Leases run on the server's clock, so the machines' clocks need not agree. */
export const NOW = `local time = redis.call("TIME")
  local now = time[1] * 1000 + math.floor(time[2] / 1000)`;

/** Where commands and workers find each other. A post that has lapsed never comes back, so anyone may sweep it. */
export class JobRegistry {
  constructor(private readonly redis: Redis) {}

  async post(post: string, notice: string): Promise<void> {
    const script = `${NOW}
      redis.call("SET", KEYS[2], ARGV[2])
      redis.call("ZADD", KEYS[1], now + ${LEASE}, ARGV[1])`;
    await this.redis.eval(script, 2, POSTS, redisKey(post, "notice"), post, notice);
  }

  /** Gives each living worker's decision, which is null until it has one. Gives nothing if the post has lapsed. */
  async renew(post: string): Promise<Map<string, Decision | null> | undefined> {
    const script = `${NOW}
      if tonumber(redis.call("ZSCORE", KEYS[1], ARGV[1]) or 0) < now then return false end
      redis.call("ZADD", KEYS[1], now + ${LEASE}, ARGV[1])
      local found = {}
      for at, worker in ipairs(redis.call("ZRANGEBYSCORE", KEYS[2], now, "+inf")) do
        found[at] = {worker, redis.call("HGET", KEYS[3], worker) or "null"}
      end
      return found`;
    const found = await this.redis.eval(script, 3, POSTS, WORKERS, redisKey(post, "stances"), post);
    if (!found) return undefined;
    return new Map((found as [string, string][]).map(([worker, decision]) => [worker, JSON.parse(decision)]));
  }

  /** The answer comes by mail, so that it can't overtake the result of a job that has just ended. */
  async askWhatIsMissing(post: string, jobIds: readonly JobId[]): Promise<void> {
    const script = `local missing = {}
      for _, ticket in ipairs(cjson.decode(ARGV[2])) do
        if redis.call("EXISTS", ARGV[1] .. ticket) == 0 then table.insert(missing, ticket) end
      end
      if #missing > 0 then redis.call("RPUSH", KEYS[1], cjson.encode({missing = missing})) end`;
    await this.redis.eval(script, 1, redisKey(post, "mail"), redisKey(post, ""), JSON.stringify(jobIds));
  }

  /** Waits up to a second, and blocks the connection meanwhile. */
  async collect(post: string): Promise<Update[]> {
    const key = redisKey(post, "mail");
    const [first, rest] = await Promise.all([this.redis.blpop(key, 1), this.redis.lpop(key, 200)]);
    return [...(first?.slice(1) ?? []), ...(rest ?? [])].map((text) => JSON.parse(text));
  }

  async send(post: string, update: Update): Promise<void> {
    await this.redis.rpush(redisKey(post, "mail"), JSON.stringify(update));
  }

  /** Renews a worker's lease, and lists the posts. */
  async checkIn(worker: string): Promise<{ open: string[]; lapsed: string[] }> {
    const script = `${NOW}
      redis.call("ZADD", KEYS[2], now + ${LEASE}, ARGV[1])
      redis.call("ZREMRANGEBYSCORE", KEYS[2], 0, now)
      return {redis.call("ZRANGEBYSCORE", KEYS[1], now, "+inf"), redis.call("ZRANGEBYSCORE", KEYS[1], 0, now - 1)}`;
    const [open, lapsed] = (await this.redis.eval(script, 2, POSTS, WORKERS, worker)) as [string[], string[]];
    return { open, lapsed };
  }

  async checkOut(worker: string): Promise<void> {
    await this.redis.zrem(WORKERS, worker);
  }

  async notice(post: string): Promise<Notice | undefined> {
    const text = await this.redis.get(redisKey(post, "notice"));
    return text === null ? undefined : JSON.parse(text);
  }

  async answer(post: string, worker: string, decision: Decision): Promise<void> {
    await this.redis.hset(redisKey(post, "stances"), worker, JSON.stringify(decision));
  }

  /** Ends a post, and deletes all that it held. */
  async sweep(post: string): Promise<void> {
    // Lapsed first and unlisted last, so that a sweep which is cut short is finished by someone else.
    await this.redis.zadd(POSTS, "XX", 0, post);
    const match = `${redisKey(post, "").replace(/[*?[\\]/g, "\\$&")}*`;
    for await (const keys of this.redis.scanStream({ match, count: 1000 }))
      if (keys.length > 0) await this.redis.unlink(keys);
    await this.redis.zrem(POSTS, post);
  }
}
