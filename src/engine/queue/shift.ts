import { once, setMaxListeners } from "node:events";
import { Worker } from "bullmq";
import type { Redis } from "ioredis";
import { InputError } from "../../core/input/errors.js";
import type { Turns } from "../../core/models/throttle.js";
import { Board, keyOf, PREFIX } from "./board.js";
import { buildOfAssayer, type Letter, type Notice, type Ticket } from "./protocol.js";
import { refuse } from "./refuse.js";
import { SharedThrottle } from "./shared-throttle.js";
import { ifAnswered, unlessAborted } from "./waiting.js";

export type RunJob = (job: never, signal: AbortSignal) => Promise<unknown>;

/** What the queue lends to the code that runs a post's jobs. */
export interface Lent {
  /** It reaches the command's user. */
  onWarning(message: string): void;
  /** Every worker that gives this name shares the turns. */
  turnsFor(name: string, most: number): Turns;
}

/** A worker, as its shifts know it. */
export interface Employee {
  id: string;
  redis: Redis;
  say(message: string): void;
  onDone(): void;
}

export interface Abilities {
  concurrency: number;
  /** Makes ready to run a notice's jobs, for the length of `use`. To refuse them, it throws. */
  withRunner(notice: Notice, lent: Lent, use: (run: RunJob) => Promise<void>): Promise<void>;
}

// A killed worker's jobs are given up after about 12 s. The command then sends them again, and counts how often.
const STALLS = { lockDuration: 10_000, lockRenewTime: 2500, stalledInterval: 1000, maxStalledCount: 0 };

/** One worker's work for one post. */
export class Shift {
  /** It never fails: what goes wrong becomes the worker's stance. */
  readonly over: Promise<void>;
  private readonly board: Board;
  private readonly dropped = new AbortController();
  private readonly closing = new AbortController();
  private readonly underWay = new Set<Promise<void>>();
  private failure: unknown;

  constructor(
    private readonly post: string,
    private readonly employee: Employee & Abilities,
  ) {
    setMaxListeners(0, this.dropped.signal);
    this.board = new Board(employee.redis);
    this.over = this.work().catch((error) => {
      this.drop();
      return refuse(post, employee, error);
    });
  }

  /** Takes no more jobs, and finishes those under way. */
  finish(): void {
    this.closing.abort();
  }

  drop(): void {
    this.dropped.abort();
    this.finish();
  }

  private async work(): Promise<void> {
    const { post, employee, board } = this;
    const notice = await board.notice(post);
    if (!notice) return;
    if (notice.build !== buildOfAssayer())
      throw new InputError(`The command is Assayer ${notice.build}, and this worker is ${buildOfAssayer()}.`);
    const lent: Lent = {
      onWarning: (warning) =>
        void board.send(post, { warning: `${employee.id}: ${warning}` }).catch(() => undefined),
      turnsFor: (name, most) =>
        new SharedThrottle(employee.redis, keyOf(post, name), most, this.dropped.signal),
    };
    await employee.withRunner(notice, lent, async (run) => {
      await ifAnswered(board.answer(post, employee.id, { accepts: true }));
      if (this.closing.signal.aborted) return;
      employee.say(`Taking ${notice.kind} from ${post}.`);
      await this.takeJobs(run);
    });
    if (this.failure) throw this.failure;
  }

  private async takeJobs(run: RunJob): Promise<void> {
    const { redis, concurrency } = this.employee;
    const worker = new Worker(
      this.post,
      ({ id, data }) => {
        const job = this.runOne(run, id as Ticket, data as never);
        this.underWay.add(job);
        return job.finally(() => this.underWay.delete(job));
      },
      {
        connection: redis,
        prefix: PREFIX,
        concurrency,
        autorun: false,
        skipVersionCheck: true,
        runRetryDelay: 500,
        ...STALLS,
      },
    );
    // These are lost links and lapsed locks, which the command mends by sending the job again.
    worker.on("error", () => undefined);
    worker.run().catch((error) => this.fail(error));
    await once(this.closing.signal, "abort");
    const closed = worker.close(this.dropped.signal.aborted).catch(() => undefined);
    while (this.underWay.size > 0) await Promise.allSettled(this.underWay);
    await ifAnswered(closed);
  }

  private async runOne(run: RunJob, ticket: Ticket, job: never): Promise<void> {
    const { signal } = this.dropped;
    let letter: Letter = { returned: ticket };
    try {
      signal.throwIfAborted();
      const result = await run(job, signal);
      // What is cut short can end as an error, which must not be recorded.
      if (!signal.aborted) letter = { done: ticket, result };
    } catch (error) {
      this.fail(error);
    }
    const sent = this.board.send(this.post, letter);
    await unlessAborted(sent, signal).catch(() => ifAnswered(sent, 500));
    if ("done" in letter) this.employee.onDone();
  }

  /** What would stop a local run, such as a refused key, is this worker's trouble. Others may not have it. */
  private fail(error: unknown): void {
    if (!this.dropped.signal.aborted) this.failure = error;
    this.drop();
  }
}
