// A scripted server that fails about half its requests, in every way that a provider and a network do.
import { createServer } from "node:http";
import { onTestFinished } from "vitest";
import { seededRandom } from "../../dist/core/stats/random.js";
import { pick } from "./property.js";

const JSON_TYPE = { "content-type": "application/json" };
const error = (message) => JSON.stringify({ error: { message } });
const whole = (body) => (out) => out.writeHead(200, JSON_TYPE).end(body);
const begun = (out, good, then) =>
  out
    .writeHead(200, { ...JSON_TYPE, "content-length": Buffer.byteLength(good) })
    .write(good.slice(0, -2), then);

/** Each is given the response, and the body that would have been right. */
export const faults = {
  429: (out) => out.writeHead(429, JSON_TYPE).end(error("Slow down.")),
  "429 with a delay": (out) => out.writeHead(429, { "retry-after-ms": 20 }).end(error("Slow down.")),
  500: (out) => out.writeHead(500, JSON_TYPE).end(error("Something broke.")),
  502: (out) => out.writeHead(502, { "content-type": "text/html" }).end("<h1>Bad gateway</h1>"),
  400: (out) => out.writeHead(400, JSON_TYPE).end(error("This one is no good.")),
  reset: (out) => out.socket.resetAndDestroy(),
  "reset in the body": (out, good) => begun(out, good, () => out.socket?.destroy()),
  stall: () => undefined,
  "stall in the body": (out, good) => begun(out, good),
  "no HTTP": (out) => out.socket.end("Answer: A\r\n\r\n"),
  "cut JSON": (out, good) => whole(good.slice(0, -2))(out),
  "a page": whole("<html>Answer: A</html>"),
  bytes: whole(Buffer.from([0xff, 0, 0x1f, 0x8b, 0xc3])),
  "no body": whole(""),
  null: whole("null"),
  "other JSON": whole('{"ok": true}'),
  "no choices": whole('{"choices": [], "candidates": []}'),
  "an error as 200": whole(error("Upstream failed.")),
};
const names = Object.keys(faults);

/**
 * `script` gives a request's `key` and its right `body`, which can quote the request's serial number. The
 * faults depend only on the seed, the key and how often it was asked. `log` has each request and its fate.
 */
export async function chaosServer(script) {
  const log = [];
  const state = { isCalm: false };
  const server = createServer(async (incoming, outgoing) => {
    const chunks = await incoming.toArray().catch(() => undefined);
    if (!chunks) return;
    const serial = log.length;
    const request = { url: incoming.url, body: JSON.parse(Buffer.concat(chunks).toString()) };
    const { key, body, ...facts } = script(request, serial);
    const tries = log.filter((earlier) => earlier.key === key).length;
    const random = seededRandom("chaos", process.env.ASSAYER_FUZZ_SEED ?? 1, key, tries);
    const fault = !state.isCalm && random() < 0.5 ? pick(names, random()) : undefined;
    log.push({ serial, key, fault, ...facts });
    (faults[fault] ?? ((out, good) => whole(good)(out)))(outgoing, JSON.stringify(body));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  const calm = () => Object.assign(state, { isCalm: true });
  return { url: `http://127.0.0.1:${server.address().port}/v1`, log, calm };
}
