import { expect, test } from "vitest";
import { assayer, everythingIn, start } from "../support/cli.js";
import { leakedIn, random } from "../support/made-up-secrets.js";
import { ONE_CASE } from "../support/own-agent.js";
import { queueServer, startWorker, until } from "../support/queue.js";
import { scriptedServer } from "../support/scripted-server.js";
import { supplier } from "../support/supplier.js";

test("a key in the agent's address never crosses the queue: a worker takes it from its own variable", async () => {
  const key = random(24, "agent");
  const queue = await queueServer();
  const traffic = await queue.watch();
  const server = await scriptedServer(({ url }) => ({ body: { reply: `I was called at ${url}` } }));
  const command = [
    "redteam",
    supplier,
    ...ONE_CASE,
    "--agent",
    `${server.url}?token=${key}`,
    ...queue.flags,
    "--json",
  ];

  const without = await startWorker(queue);
  const refused = start(command);
  await until(() => without.output.stderr.includes("ASSAYER_SECRET_"));
  refused.child.kill("SIGKILL");
  await without.stop();
  expect(server.requests).toEqual([]);

  await startWorker(queue, [], { env: { [/ASSAYER_SECRET_\w+/.exec(without.output.stderr)[0]]: key } });
  const { json } = await assayer(command);
  expect([json.pending, server.requests[0].url]).toEqual([0, `/v1?token=${key}`]);
  expect(traffic.join()).toContain("I was called at");
  expect(leakedIn(traffic.join() + everythingIn(json.run), [key])).toEqual([]);
});
