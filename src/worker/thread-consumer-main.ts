import { parentPort, workerData } from "node:worker_threads";
import { openConnection } from "../engine/queue/connection.js";
import { Consumer } from "../engine/queue/consumer.js";
import { createHandlers } from "./handlers.js";
import type { Order, Report, ThreadStart } from "./thread-consumer.js";

const { post, id, settings } = workerData as ThreadStart;
const report = (what: Report): void => parentPort?.postMessage(what);

const consumer = new Consumer(post, {
  id,
  redis: await openConnection(settings.queue),
  say: (say) => report({ say }),
  onDone: () => report("done"),
  ...createHandlers(settings),
});
parentPort?.on("message", (order: Order) => consumer[order]());
await consumer.over;
report("over");
// It ends only this thread, with whatever the user's code has left open.
process.exit();
