import { parentPort, workerData } from "node:worker_threads";
import { openConnection } from "../engine/queue/connection.js";
import { Shift } from "../engine/queue/shift.js";
import { abilitiesOf } from "./abilities.js";
import type { Order, Report, ThreadStart } from "./thread-shift.js";

const { post, id, settings } = workerData as ThreadStart;
const report = (what: Report): void => parentPort?.postMessage(what);

const shift = new Shift(post, {
  id,
  redis: await openConnection(settings.queue),
  say: (say) => report({ say }),
  onDone: () => report("done"),
  ...abilitiesOf(settings),
});
parentPort?.on("message", (order: Order) => shift[order]());
await shift.over;
report("over");
// It ends only this thread, with whatever the user's code has left open.
process.exit();
