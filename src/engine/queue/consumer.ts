import { once, setMaxListeners } from "node:events";
import { Worker } from "bullmq";
import type { Redis } from "ioredis";
import { InputError } from "../../core/input/errors.js";
import type { Turns } from "../../core/models/throttle.js";
import { JobRegistry, PREFIX, redisKey } from "./job-registry.js";
import { buildOfAssayer, type JobId, type Notice, type Update } from "./protocol.js";
import { refuse } from "./refuse.js";
import { SharedThrottle } from "./shared-throttle.js";
import { ifAnswered, unlessAborted } from "./waiting.js";

export interface JobRunner {
  run(job: never, signal: AbortSignal): Promise<unknown>;
  close(): Promise<void>;
}

/** What the queue lends to the code that runs a post's jobs. */
export interface ConsumerContext {
  /** It reaches the command's user. */
  onWarning(message: string): void;
  /** Every worker that gives this name shares the turns. */
  turnsFor(name: string, most: number): Turns;
}

/** A worker, as its consumers know it. */
export interface WorkerHost {
  id: string;
  redis: Redis;
  say(message: string): void;
  onDone(): void;
}

export interface JobHandlers {
  concurrency: number;
  /** Makes ready to run a notice's jobs. To refuse them, it throws. */
  connect(notice: Notice, context: ConsumerContext): Promise<JobRunner>;
}

// A killed worker's jobs are given up after about 12 s. The command then sends them again, and counts how often.
const STALLS = { lockDuration: 10_000, lockRenewTime: 2500, stalledInterval: 1000, maxStalledCount: 0 };

/** One worker's work for one post. */
export class Consumer {
  /** It never fails: what goes wrong becomes the worker's decision. */
  readonly over: Promise<void>;
  private readonly jobRegistry: JobRegistry;
  private readonly dropped = new AbortController();
  private readonly closing = new AbortController();
  private readonly underWay = new Set<Promise<void>>();
  private failure: unknown;

  constructor(
    private readonly post: string,
    private readonly host: WorkerHost & JobHandlers,
  ) {
    setMaxListeners(0, this.dropped.signal);
    this.jobRegistry = new JobRegistry(host.redis);
    this.over = this.work().catch((error) => {
      this.drop();
      return refuse(post, host, error);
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
    const { post, host, jobRegistry } = this;
    const notice = await jobRegistry.notice(post);
    if (!notice) return;
    if (notice.build !== buildOfAssayer())
      throw new InputError(`The command is Assayer ${notice.build}, and this worker is ${buildOfAssayer()}.`);
    const context: ConsumerContext = {
      onWarning: (warning) =>
        void jobRegistry.send(post, { warning: `${host.id}: ${warning}` }).catch(() => undefined),
      turnsFor: (name, most) =>
        new SharedThrottle(host.redis, redisKey(post, name), most, this.dropped.signal),
    };
    const { run, close } = await host.connect(notice, context);
    try {
      await ifAnswered(jobRegistry.answer(post, host.id, { accepts: true }));
      if (this.closing.signal.aborted) return;
      host.say(`Taking ${notice.kind} from ${post}.`);
      await this.takeJobs(run);
    } finally {
      await close();
    }
    if (this.failure) throw this.failure;
  }

  private async takeJobs(run: JobRunner["run"]): Promise<void> {
    const { redis, concurrency } = this.host;
    const worker = new Worker(
      this.post,
      ({ id, data }) => {
        const job = this.runOne(run, id as JobId, data as never);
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

  private async runOne(run: JobRunner["run"], jobId: JobId, job: never): Promise<void> {
    const { signal } = this.dropped;
    let update: Update = { returned: jobId };
    try {
      signal.throwIfAborted();
      const result = await run(job, signal);
      // What is cut short can end as an error, which must not be recorded.
      if (!signal.aborted) update = { done: jobId, result };
    } catch (error) {
      this.fail(error);
    }
    const sent = this.jobRegistry.send(this.post, update);
    await unlessAborted(sent, signal).catch(() => ifAnswered(sent, 500));
    if ("done" in update) this.host.onDone();
  }

  /** What would stop a local run, such as a refused key, is this worker's trouble. Others may not have it. */
  private fail(error: unknown): void {
    if (!this.dropped.signal.aborted) this.failure = error;
    this.drop();
  }
}
