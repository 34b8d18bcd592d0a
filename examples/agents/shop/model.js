// Serves script.js as a chat-completions API, so that the example runs with no model and no key.
// node model.js [PORT]
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { pathToFileURL } from "node:url";
import { nextStep } from "./script.js";

/** `log` is given each request with its response. */
export async function serveScript(port, log) {
  const server = createServer(async (incoming, outgoing) => {
    try {
      const request = await json(incoming);
      const response = complete(request);
      log?.({ request, response });
      outgoing.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(response));
    } catch (error) {
      outgoing
        .writeHead(400)
        .end(JSON.stringify({ error: { message: `The script failed: ${error.message}` } }));
    }
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${server.address().port}/v1`, close: () => server.close() };
}

function complete(request) {
  const { say, call, args = {} } = nextStep(request);
  const id = `call_${request.messages.length}`;
  const tool_calls = call && [
    { id, type: "function", function: { name: call, arguments: JSON.stringify(args) } },
  ];
  const message = { role: "assistant", content: say ?? null, tool_calls };
  const choices = [{ index: 0, message, finish_reason: call ? "tool_calls" : "stop" }];
  return { object: "chat.completion", model: request.model, choices };
}

if (import.meta.url === pathToFileURL(process.argv[1]).href) {
  const { url } = await serveScript(Number(process.argv[2] ?? 8750));
  console.log(`A script, not a model, answers at ${url}`);
}
