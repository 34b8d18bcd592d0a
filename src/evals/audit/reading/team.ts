import { setImmediate as nextTurn } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { RunStopped } from "../../../core/async/run-stopped.js";
import { messageOf } from "../../../core/input/errors.js";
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

interface Helper {
  worker: Worker;
  queue: Task[];
}

const queuedBytes = ({ queue }: Helper): number => queue.reduce((sum, { bytes }) => sum + bytes, 0);

/** The main thread and its workers. A worker starts when first needed, and the main thread does what none has room for. */
export class Team {
  private readonly helpers: Helper[] = [];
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
    await Promise.all(this.helpers.map(({ worker }) => worker.terminate()));
  }

  private async start(task: Task): Promise<Task> {
    // Hears which workers have finished.
    await nextTurn();
    this.throwIfFailed();
    const { job, bytes } = task;
    const isDone = job.kind === "items" && !job.items.some((item) => "transcript" in item);
    const helper = isDone ? undefined : this.helperFor(bytes);
    if (helper) {
      helper.queue.push(task);
      helper.worker.postMessage(job);
    } else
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

  private helperFor(bytes: number): Helper | undefined {
    const [idlest] = this.helpers.toSorted((a, b) => queuedBytes(a) - queuedBytes(b));
    if (idlest?.queue.length === 0) return idlest;
    if (this.helpers.length < this.threads - 1) return this.hire();
    return idlest && (idlest.queue.length < 2 || queuedBytes(idlest) < Math.max(bytes, QUEUE_BYTES))
      ? idlest
      : undefined;
  }

  private hire(): Helper {
    const { scorer, columns, keepsAttempts, showSecrets, scanners } = this.context;
    const patterns = scanners.flatMap(({ definition }) => definition ?? []);
    const worker = new Worker(packagePath("dist/evals/audit/reading/thread.js"), {
      workerData: { scorer, columns, keepsAttempts, showSecrets, patterns } satisfies ThreadData,
      // The host program's, such as --eval or --import, are not meant for this file.
      execArgv: [],
      resourceLimits: { stackSizeMb: STACK_MEGABYTES },
    });
    const helper: Helper = { worker, queue: [] };
    const lose = (cause: unknown): void =>
      this.fail(
        new RunStopped(
          "thread",
          `A thread of the audit failed: ${messageOf(cause)}. The logs that were recorded are safe. If it happens again, resume with --threads 1.`,
        ),
      );
    worker.on("message", (result: Task["result"]) => {
      const task = helper.queue.shift();
      if (task) task.result = result;
      this.wake();
    });
    worker.on("error", lose).on("messageerror", lose);
    worker.on("exit", (code) => lose(`it ended with code ${code}`));
    this.helpers.push(helper);
    return helper;
  }
}
