import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Redis } from "ioredis";
import type { EndTurn, Turns } from "../../core/models/throttle.js";
import { LEASE, NOW } from "./job-registry.js";
import { unlessAborted } from "./waiting.js";

// Each takes the state and the turns under way as its keys, and the most turns as its first argument.
const STATE = `${NOW}
  local state = redis.call("HMGET", KEYS[1], "limit", "cuts", "pausedUntil")
  local limit, cuts, pausedUntil = tonumber(state[1] or ARGV[1]), tonumber(state[2] or 0), tonumber(state[3] or 0)`;
const SCRIPTS = {
  enter: `redis.call("ZREMRANGEBYSCORE", KEYS[2], 0, now)
    if now < pausedUntil or redis.call("ZCARD", KEYS[2]) >= math.floor(limit) then return -1 end
    redis.call("ZADD", KEYS[2], now + ${LEASE}, ARGV[2])
    return cuts`,
  leave: `if ARGV[3] == "replied" then redis.call("HSET", KEYS[1], "limit", math.min(ARGV[1], limit + 1 / limit)) end
    if ARGV[3] == "throttled" and tonumber(ARGV[4]) == cuts then
      local cut = math.max(1, math.min(limit, redis.call("ZCARD", KEYS[2])) / 2)
      redis.call("HSET", KEYS[1], "limit", cut, "cuts", cuts + 1)
    end
    redis.call("ZREM", KEYS[2], ARGV[2])`,
  pause: `redis.call("HSET", KEYS[1], "pausedUntil", math.max(pausedUntil, now + ARGV[2]))`,
  renew: `for at = 2, #ARGV do redis.call("ZADD", KEYS[2], "XX", now + ${LEASE}, ARGV[at]) end`,
};

const POLL = 50;

/** `Throttle`, with its state on the server, so that a 429 to one worker slows them all. A killed worker's turns lapse. */
export class SharedThrottle implements Turns {
  private readonly held = new Set<string>();
  private readonly keys: string[];
  /** Those refused a turn wait in line, so that a worker polls once however many it has. */
  private line: Promise<unknown> = Promise.resolve();
  private waiting = 0;

  constructor(
    private readonly redis: Redis,
    key: string,
    private readonly most: number,
    private readonly closed: AbortSignal,
  ) {
    this.keys = [`${key}:state`, `${key}:turns`];
    const renewal = setInterval(
      () => this.held.size > 0 && this.tell("renew", ...this.held),
      LEASE / 5,
    ).unref();
    closed.addEventListener("abort", () => clearInterval(renewal));
  }

  async enter(signal?: AbortSignal): Promise<EndTurn> {
    const turn = randomUUID();
    let cuts = this.waiting > 0 ? -1 : await this.tryToEnter(turn);
    if (cuts < 0) {
      this.waiting++;
      const mine = this.line.then(() => this.poll(turn, signal));
      this.line = mine.catch(() => undefined);
      cuts = await mine.finally(() => this.waiting--);
    }
    this.held.add(turn);
    const end: EndTurn = (result) => {
      this.held.delete(turn);
      this.tell("leave", turn, result, cuts);
    };
    if (signal?.aborted) end("failed");
    signal?.throwIfAborted();
    return end;
  }

  pause(milliseconds: number): void {
    this.tell("pause", Math.ceil(milliseconds));
  }

  private async poll(turn: string, signal: AbortSignal | undefined): Promise<number> {
    for (;;) {
      signal?.throwIfAborted();
      const cuts = await this.tryToEnter(turn);
      if (cuts >= 0) return cuts;
      await sleep(POLL * (0.5 + Math.random()));
    }
  }

  /** Gives how often the limit has been cut, or -1 if there is no room. */
  private tryToEnter(turn: string): Promise<number> {
    return unlessAborted(this.ask("enter", turn), this.closed);
  }

  private ask(name: keyof typeof SCRIPTS, ...values: (string | number)[]): Promise<number> {
    return this.redis.eval(
      `${STATE}\n${SCRIPTS[name]}`,
      2,
      ...this.keys,
      this.most,
      ...values,
    ) as Promise<number>;
  }

  /** If the server can't take it, the next `enter` says so. */
  private tell(name: keyof typeof SCRIPTS, ...values: (string | number)[]): void {
    this.ask(name, ...values).catch(() => undefined);
  }
}
