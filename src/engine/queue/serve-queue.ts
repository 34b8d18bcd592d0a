import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { errorMessage } from "../../core/input/errors.js";
import { withoutPassword } from "../../core/input/queue-address.js";
import { openConnection } from "./connection.js";
import type { Consumer, WorkerHost } from "./consumer.js";
import { JobRegistry } from "./job-registry.js";
import { buildOfAssayer } from "./protocol.js";
import { ifAnswered } from "./waiting.js";

const ROUND = 200;

export type AnyConsumer = Pick<Consumer, "over" | "finish" | "drop">;

export interface Serving extends Pick<WorkerHost, "say" | "onDone"> {
  address: string;
  startConsumer(post: string, host: WorkerHost): AnyConsumer;
  /** Jobs under way are finished first, unless the server is away. */
  signal?: AbortSignal;
}

/** A worker's side of the queue. It starts a consumer for each post, and drops it when the post is gone. */
export async function serveQueue({ address, signal, startConsumer, say, onDone }: Serving): Promise<void> {
  const redis = await openConnection(address);
  const id = `${hostname()}/${process.pid}/${randomBytes(2).toString("hex")}`;
  const jobRegistry = new JobRegistry(redis);
  const consumers = new Map<string, AnyConsumer>();
  const tidying = new Set<Promise<unknown>>();
  const closed = new AbortController();
  const shown = withoutPassword(address);
  let trouble: string | undefined;
  const note = (now: string | undefined): void => {
    if (now !== trouble && !closed.signal.aborted) say(now ?? `The queue at ${shown} answers again.`);
    trouble = now;
  };
  redis.on("close", () => note(`The queue at ${shown} doesn't answer. Waiting for it.`));

  const look = async (): Promise<void> => {
    const { open, lapsed } = await jobRegistry.checkIn(id);
    for (const [post, consumer] of consumers) {
      if (open.includes(post)) continue;
      consumers.delete(post);
      consumer.drop();
      // Its last jobs may have written after the command swept.
      const swept = consumer.over
        .then(() => ifAnswered(jobRegistry.sweep(post)))
        .finally(() => tidying.delete(swept));
      tidying.add(swept);
    }
    for (const post of open)
      if (!consumers.has(post) && !signal?.aborted)
        consumers.set(post, startConsumer(post, { id, redis, say, onDone }));
    for (const post of lapsed) await jobRegistry.sweep(post);
  };
  const keepLooking = async (): Promise<void> => {
    while (!closed.signal.aborted) {
      note(
        await look().then(
          () => undefined,
          (error) => `The queue at ${shown} failed: ${errorMessage(error)}`,
        ),
      );
      await sleep(ROUND);
    }
  };
  void keepLooking();
  say(`Worker ${id}, of Assayer ${buildOfAssayer()}, is waiting for jobs at ${shown}.`);

  if (!signal?.aborted) await once(signal ?? closed.signal, "abort");
  for (const consumer of consumers.values()) consumer.finish();
  const allOver = Promise.all([...[...consumers.values()].map(({ over }) => over), ...tidying]);
  const isAway =
    redis.status === "ready" ? new Promise((resolve) => redis.once("close", resolve)) : undefined;
  await Promise.race([allOver, isAway]);
  closed.abort();
  for (const consumer of consumers.values()) consumer.drop();
  const leave = async (): Promise<void> => {
    await allOver;
    await look();
    await Promise.all([...tidying, jobRegistry.checkOut(id)]);
  };
  await ifAnswered(leave(), redis.status === "ready" ? 10_000 : 1000);
  redis.disconnect();
}
