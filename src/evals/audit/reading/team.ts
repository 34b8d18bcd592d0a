import { setImmediate as nextTurn } from "node:timers/promises";
import type { Piscina } from "piscina";
import { RunStopped } from "../../../core/async/run-stopped.js";
import { errorMessage } from "../../../core/input/errors.js";
import { packagePath } from "../../../core/input/package.js";
import { doJob, type Job, type JobContext, type Results } from "./job.js";
import { PART_BYTES, type Sized } from "./sizes.js";
import type { ThreadData } from "./thread.js";

/** Enough to keep a worker busy while the main thread does a job of its own. */
const QUEUE_BYTES = 3 * PART_BYTES;
/** The main thread's, so that the same input overflows both or neither. */
const STACK_MEGABYTES = 1.15;

interface Task {
  job: Job;
  bytes: number;
  result?: Results[Job["kind"]];
}

/** The main thread and its workers. They start when first needed, and the main thread does what none has room for. */
export class Team {
  private pool?: Piscina;
  private readonly sent = new Set<Task>();
  private failure: Error | undefined;
  private wake = (): void => undefined;

  constructor(
    readonly threads: number,
    private readonly context: JobContext,
  ) {}

  /** Gives the jobs' results in their order. It takes no more jobs while over `mostBytes` of them wait to be given. */
  async *inOrder<Kind extends Job>(
    jobs: AsyncIterable<Sized<Kind>>,
    mostBytes: number,
  ): AsyncGenerator<[Kind, Results[Kind["kind"]]]> {
    const waiting: Task[] = [];
    let held = 0;
    const give = async (task: Task): Promise<[Kind, Results[Kind["kind"]]]> => {
      waiting.shift();
      held -= task.bytes;
      return [task.job as Kind, (await this.resultOf(task)) as Results[Kind["kind"]]];
    };
    for await (const { value: job, bytes } of jobs) {
      waiting.push(await this.start({ job, bytes }));
      held += bytes;
      while (waiting[0] && (waiting[0].result || held > mostBytes)) yield give(waiting[0]);
    }
    while (waiting[0]) yield give(waiting[0]);
  }

  /** Makes all that waits on a worker throw this. */
  fail(error: Error): void {
    this.failure ??= error;
    this.wake();
  }

  throwIfFailed(): void {
    if (this.failure) throw this.failure;
  }

  async close(): Promise<void> {
    await this.pool?.destroy();
  }

  private async start(task: Task): Promise<Task> {
    // Hears which workers have finished.
    await nextTurn();
    this.throwIfFailed();
    const { job, bytes } = task;
    const isDone = job.kind === "items" && !job.items.some((item) => "transcript" in item);
    if (!isDone && this.hasRoom(bytes)) await this.send(task);
    else
      await doJob(job, this.context).then(
        (result) => {
          task.result = result;
        },
        (error) => this.fail(error),
      );
    this.throwIfFailed();
    return task;
  }

  private async resultOf(task: Task): Promise<Results[Job["kind"]]> {
    for (this.throwIfFailed(); !task.result; this.throwIfFailed())
      await new Promise<void>((resolve) => {
        this.wake = resolve;
      });
    return task.result;
  }

  private hasRoom(bytes: number): boolean {
    const workers = this.threads - 1;
    const queued = [...this.sent].reduce((sum, task) => sum + task.bytes, 0);
    return this.sent.size < 2 * workers || queued < workers * Math.max(bytes, QUEUE_BYTES);
  }

  private async send(task: Task): Promise<void> {
    this.pool ??= await this.startPool();
    this.sent.add(task);
    this.pool.run(task.job).then((result) => {
      task.result = result;
      this.sent.delete(task);
      this.wake();
    }, this.onWorkerFailure);
  }

  private async startPool(): Promise<Piscina> {
    const { Piscina } = await import("piscina");
    const { scanners, yieldIfDue: _, ...settings } = this.context;
    const patterns = scanners.flatMap(({ definition }) => definition ?? []);
    return new Piscina({
      filename: packagePath("dist/evals/audit/reading/thread.js"),
      workerData: { ...settings, patterns } satisfies ThreadData,
      minThreads: this.threads - 1,
      maxThreads: this.threads - 1,
      // Jobs wait at the workers, since the pool's own queue stands still while this thread does one.
      concurrentTasksPerWorker: Number.MAX_SAFE_INTEGER,
      // The host program's, such as --eval or --import, are not meant for this file.
      execArgv: [],
      resourceLimits: { stackSizeMb: STACK_MEGABYTES },
    }).on("error", this.onWorkerFailure);
  }

  private readonly onWorkerFailure = (cause: unknown): void => {
    const advice = "The logs that were recorded are safe. If it happens again, resume with --threads 1.";
    this.fail(new RunStopped("thread", `A thread of the audit failed: ${errorMessage(cause)}. ${advice}`));
  };
}
