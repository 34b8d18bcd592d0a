import { setTimeout as sleep } from "node:timers/promises";

export type EndTurn = (result: "replied" | "throttled" | "failed") => void;

export interface Turns {
  /** Waits for a turn. The function that it gives ends the turn. */
  enter(signal?: AbortSignal): Promise<EndTurn>;
  /** Holds back every request, since `Retry-After` speaks for the whole key. */
  pause(milliseconds: number): void;
}

/** Limits requests in flight. A 429 halves the limit, and it grows back by one for each full round of replies. */
export class Throttle implements Turns {
  private limit: number;
  private inFlight = 0;
  private cuts = 0;
  private pausedUntil = 0;
  private readonly waiting: (() => void)[] = [];

  constructor(private readonly most: number) {
    this.limit = most;
  }

  async enter(signal?: AbortSignal): Promise<EndTurn> {
    try {
      while (
        !signal?.aborted &&
        (performance.now() < this.pausedUntil || this.inFlight >= Math.floor(this.limit))
      ) {
        const pause = this.pausedUntil - performance.now();
        await (pause > 0
          ? sleep(pause, undefined, { signal })
          : new Promise<void>((wake) => this.waiting.push(wake)));
      }
      signal?.throwIfAborted();
    } catch (error) {
      this.wake();
      throw error;
    }
    this.inFlight++;
    const cutsAtStart = this.cuts;
    return (result) => {
      if (result === "replied") this.limit = Math.min(this.most, this.limit + 1 / this.limit);
      // Requests that were already in flight bring the same news.
      if (result === "throttled" && cutsAtStart === this.cuts) {
        this.limit = Math.max(1, Math.min(this.limit, this.inFlight) / 2);
        this.cuts++;
      }
      this.inFlight--;
      this.wake();
    };
  }

  pause(milliseconds: number): void {
    this.pausedUntil = Math.max(this.pausedUntil, performance.now() + milliseconds);
  }

  private wake(): void {
    for (const wake of this.waiting.splice(0, Math.floor(this.limit) - this.inFlight)) wake();
  }
}
