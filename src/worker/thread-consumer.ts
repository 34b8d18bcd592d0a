import { Worker as Thread } from "node:worker_threads";
import { RunStopped } from "../core/async/run-stopped.js";
import type { WorkerHost } from "../engine/queue/consumer.js";
import { refuse } from "../engine/queue/refuse.js";
import type { AnyConsumer } from "../engine/queue/serve-queue.js";
import type { WorkerSettings } from "./settings.js";

export interface ThreadStart {
  post: string;
  id: string;
  settings: WorkerSettings;
}

export type Order = "finish" | "drop";
export type Report = { say: string } | "done" | "over";

// Code that never yields can't hear that it is to stop.
const GRACE = 8000;

/**
 * A consumer in a thread of its own, for a worker that runs users' code. Node never forgets a module, so without this
 * a file that was edited between two runs would run as it used to be. And a crash takes no other run's jobs with it.
 */
export function threadConsumer(post: string, host: WorkerHost, settings: WorkerSettings): AnyConsumer {
  const workerData: ThreadStart = { post, id: host.id, settings };
  const thread = new Thread(new URL("./thread-consumer-main.js", import.meta.url), {
    workerData,
    execArgv: [],
  });
  let failure: unknown = new RunStopped("queue", "The code that it ran made it exit.");
  let isOver = false;
  thread.on("error", (error) => {
    failure = error;
  });
  thread.on("message", (report: Report) => {
    if (report === "done") host.onDone();
    else if (report === "over") isOver = true;
    else host.say(report.say);
  });
  const order = (what: Order): void => thread.postMessage(what);
  return {
    over: new Promise((resolve) => thread.once("exit", resolve)).then(() =>
      isOver ? undefined : refuse(post, host, failure),
    ),
    finish: () => order("finish"),
    drop() {
      order("drop");
      setTimeout(() => {
        isOver = true;
        void thread.terminate();
      }, GRACE).unref();
    },
  };
}
