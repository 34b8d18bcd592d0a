// The scripted model server, in a process of its own. It keeps a tally, so that no contender can do less unnoticed.
import { fork } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import { checksumOf, replyTo } from "./script.js";

const self = fileURLToPath(import.meta.url);

/** With `keep`, the tally has the last request of each conversation, and its reply. */
export async function startServer({ delay = 0, keep = false } = {}) {
  const child = fork(self, [JSON.stringify({ delay, keep })]);
  const [port] = await once(child, "message");
  return {
    url: `http://127.0.0.1:${port}/v1`,
    async stop() {
      child.send("tally");
      const [tally] = await once(child, "message");
      child.disconnect();
      return tally;
    },
  };
}

function serve({ delay, keep }) {
  const tally = { requests: 0, conversations: 0, checksum: 0, mostInFlight: 0, seconds: 0, kept: [] };
  let inFlight = 0;
  let began;

  function answer(body, response) {
    const message = { role: "assistant", ...replyTo(body) };
    if (!message.tool_calls) {
      tally.conversations++;
      tally.checksum += checksumOf(body);
      if (keep) tally.kept.push({ ...body, reply: message.content });
    }
    const completion = {
      id: `chatcmpl-${++tally.requests}`,
      object: "chat.completion",
      created: 1767225600,
      model: body.model,
      choices: [{ index: 0, message, finish_reason: message.tool_calls ? "tool_calls" : "stop" }],
      usage: { prompt_tokens: 120, completion_tokens: 10, total_tokens: 130 },
    };
    response.setHeader("content-type", "application/json").end(JSON.stringify(completion));
    inFlight--;
    tally.seconds = (performance.now() - began) / 1000;
  }

  const server = createServer({ keepAliveTimeout: 60_000 }, (request, response) => {
    began ??= performance.now();
    tally.mostInFlight = Math.max(tally.mostInFlight, ++inFlight);
    const chunks = [];
    request.on("data", (chunk) => chunks.push(chunk));
    request.on("end", () => {
      const body = JSON.parse(Buffer.concat(chunks));
      if (delay > 0) setTimeout(answer, delay, body, response);
      else answer(body, response);
    });
  });
  server.listen({ port: 0, host: "127.0.0.1", backlog: 4096 }, () => process.send(server.address().port));
  process.on("message", () => process.send(tally));
  process.on("disconnect", () => process.exit());
}

if (process.argv[1] === self) serve(JSON.parse(process.argv[2]));
