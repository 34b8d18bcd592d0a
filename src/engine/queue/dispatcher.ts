import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { Queue } from "bullmq";
import type { Redis } from "ioredis";
import { limitedWarner } from "../../core/async/limited-warner.js";
import { onAbort } from "../../core/async/on-abort.js";
import { interruption, RunStopped } from "../../core/async/run-stopped.js";
import { errorMessage, InputError } from "../../core/input/errors.js";
import { withoutPassword } from "../../core/input/queue-address.js";
import { openConnection } from "./connection.js";
import { JobRegistry, PREFIX } from "./job-registry.js";
import { buildOfAssayer, type JobId, type Notice, type Update } from "./protocol.js";
import { ifAnswered } from "./waiting.js";
import { WorkerStatus } from "./worker-status.js";

const ROUND = 1000;
const SILENT_ROUNDS = { toWarn: 3, toStop: 60 };
// A job that ends whatever runs it must not work its way through every worker.
const MOST_LOSSES = 5;

interface Open {
  number: number;
  job: unknown;
  sendings: number;
  losses: number;
  /** The server has had it, so if it isn't there it is done or lost. */
  isSent: boolean;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

const toJobId = ({ number, sendings }: Open): JobId => `job-${number}-${sendings}`;

/**
 * A command's side of the queue. It remembers each job until the result comes, and sends it again if it is lost,
 * so the server holds nothing that matters. A job may run twice, but only one result is given.
 */
export class Dispatcher<Job, Result> {
  private readonly open = new Map<number, Open>();
  private readonly ended = new AbortController();
  private readonly jobRegistry: JobRegistry;
  private readonly workerStatus: WorkerStatus;
  private readonly passOn: (warning: string) => void;
  private readonly lastWarned = new Map<string, number>();
  private queue: Queue | undefined;
  private submitted = 0;
  private silentRounds = 0;

  /** Fails if the server can't be used. Nothing is posted before the first job. */
  static async connect<Job, Result>(
    address: string,
    notice: Omit<Notice, "build">,
    onWarning: (message: string) => void = () => undefined,
  ): Promise<Dispatcher<Job, Result>> {
    const text = JSON.stringify({ build: buildOfAssayer(), ...notice } satisfies Notice);
    const redis = await openConnection(address).catch((error) => {
      throw new InputError(`${errorMessage(error)}\nTo work without it, give --no-queue.`);
    });
    return new Dispatcher(redis, withoutPassword(address), text, onWarning);
  }

  private constructor(
    private readonly redis: Redis,
    private readonly address: string,
    private readonly notice: string,
    private readonly onWarning: (message: string) => void,
  ) {
    this.jobRegistry = new JobRegistry(redis);
    this.workerStatus = new WorkerStatus(address, (message) => this.warn(message));
    this.passOn = limitedWarner(onWarning);
  }

  /** The caller bounds the queue, by how many jobs it has open at once. */
  async submit(job: Job, signal?: AbortSignal): Promise<Result> {
    signal?.throwIfAborted();
    this.ended.signal.throwIfAborted();
    if (!this.queue) this.start();
    const number = this.submitted++;
    const giveUp = (): void => this.open.get(number)?.reject(signal?.reason);
    const stopListening = onAbort(signal, giveUp);
    try {
      return (await new Promise((resolve, reject) => {
        const open = { number, job, sendings: 0, losses: 0, isSent: false, resolve, reject };
        this.open.set(number, open);
        this.send(open);
      })) as Result;
    } finally {
      this.open.delete(number);
      stopListening();
    }
  }

  /** Workers drop what they have under way. */
  async close(): Promise<void> {
    this.end(interruption());
    if (this.queue && this.redis.status === "ready")
      await ifAnswered(this.jobRegistry.sweep(this.queue.name));
    this.redis.disconnect();
  }

  private start(): void {
    const listener = this.redis.duplicate().on("error", () => undefined);
    const watchdog = setInterval(() => this.noteSilence(), ROUND);
    this.ended.signal.addEventListener("abort", () => {
      clearInterval(watchdog);
      listener.disconnect();
    });
    this.orEnd(
      this.post().then(() => Promise.all([this.keepPosted(), this.readMail(new JobRegistry(listener))])),
    );
  }

  /** Under a new name each time, so that nothing left of an earlier post can be taken for this one's. */
  private async post(): Promise<void> {
    const name = randomBytes(8).toString("hex");
    const earlier = this.queue;
    this.queue = new Queue(name, {
      connection: this.redis,
      prefix: PREFIX,
      skipVersionCheck: true,
      streams: { events: { maxLen: 100 } },
      defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
    }).on("error", () => undefined);
    for (const open of this.open.values()) this.send(open);
    await this.jobRegistry.post(name, this.notice);
    if (!earlier) return;
    await earlier.close();
    await this.jobRegistry.sweep(earlier.name);
  }

  private async keepPosted(): Promise<void> {
    while (this.queue) {
      await sleep(ROUND, undefined, { signal: this.ended.signal });
      const decisions = await this.jobRegistry.renew(this.queue.name);
      this.ended.signal.throwIfAborted();
      this.silentRounds = 0;
      if (!decisions) {
        this.warn("The queue has lost this run's jobs. Sending them again.");
        await this.post();
      } else if (this.open.size > 0) {
        this.workerStatus.review(decisions);
        const sent = [...this.open.values()].filter(({ isSent }) => isSent);
        await this.jobRegistry.askWhatIsMissing(this.queue.name, sent.map(toJobId));
      }
    }
  }

  private async readMail(jobRegistry: JobRegistry): Promise<void> {
    while (this.queue && !this.ended.signal.aborted)
      for (const update of await jobRegistry.collect(this.queue.name)) this.read(update);
  }

  private read(update: Update): void {
    const openOf = (jobId: JobId): Open | undefined => this.open.get(Number(jobId.split("-")[1]));
    if ("warning" in update) this.passOn(update.warning);
    else if ("done" in update) {
      const open = openOf(update.done);
      // At once, since a later update of this batch may list it as missing.
      if (open) this.open.delete(open.number);
      open?.resolve(update.result);
    } else {
      for (const jobId of "missing" in update ? update.missing : [update.returned]) {
        const open = openOf(jobId);
        if (!open || toJobId(open) !== jobId) continue;
        if ("missing" in update) this.noteLoss(open);
        this.send(open);
      }
    }
  }

  private noteLoss(open: Open): void {
    if (++open.losses < MOST_LOSSES)
      this.warn("A job was lost on its way, or with its worker. Sending it again.");
    else
      throw new RunStopped(
        "queue",
        `One job was lost ${MOST_LOSSES} times. See whether it ends its workers.`,
      );
  }

  private send(open: Open): void {
    if (!this.queue) return;
    open.sendings++;
    open.isSent = false;
    const jobId = toJobId(open);
    this.orEnd(
      this.queue.add("job", open.job, { jobId }).then(() => {
        if (toJobId(open) === jobId) open.isSent = true;
      }),
    );
  }

  /** It counts rounds and not time, so that a process which was itself asleep doesn't blame the server. */
  private noteSilence(): void {
    this.silentRounds++;
    const message = `The queue at ${this.address} doesn't answer.`;
    if (this.silentRounds === SILENT_ROUNDS.toWarn) this.warn(`${message} Waiting for it.`);
    if (this.silentRounds === SILENT_ROUNDS.toStop) this.end(new RunStopped("queue", message));
  }

  /** The same trouble, much later, is news. */
  private warn(message: string): void {
    if (performance.now() - (this.lastWarned.get(message) ?? Number.NEGATIVE_INFINITY) > 60_000)
      this.onWarning(message);
    this.lastWarned.set(message, performance.now());
  }

  private orEnd(work: Promise<unknown>): void {
    work.catch((error) => {
      const isExplained = error instanceof InputError || error instanceof RunStopped;
      this.end(
        isExplained
          ? error
          : new RunStopped("queue", `The queue at ${this.address} failed: ${errorMessage(error)}`),
      );
    });
  }

  private end(reason: Error): void {
    this.ended.abort(reason);
    for (const { reject } of this.open.values()) reject(this.ended.signal.reason);
  }
}
