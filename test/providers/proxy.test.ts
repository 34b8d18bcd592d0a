import { once } from "node:events";
import { createServer } from "node:http";
import { connect } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { assayer } from "../support/cli.js";
import { quiz, quizServer } from "../support/quiz.js";

/** It leads every tunnel to this port, so the host that is named is never looked up. */
async function proxyTo(port) {
  const tunnels = [];
  const proxy = createServer().on("connect", ({ url }, socket) => {
    tunnels.push(url);
    const onward = connect(port, "127.0.0.1", () => socket.write("HTTP/1.1 200 OK\r\n\r\n"));
    socket
      .on("error", () => onward.destroy())
      .pipe(onward)
      .pipe(socket);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void proxy.close());
  return { tunnels, env: { HTTP_PROXY: `http://127.0.0.1:${proxy.address().port}` } };
}

test("HTTP_PROXY is used, except for this machine", async () => {
  const server = await quizServer(() => true);
  const { tunnels, env } = await proxyTo(new URL(server.url).port);
  const correct = async (url) =>
    (await assayer(["bench", quiz(1), "--model", "local/scripted", "--base-url", url, "--json"], { env }))
      .json.accuracy.k;
  expect([await correct(server.url), tunnels]).toEqual([1, []]);
  expect([await correct("http://model.example:81/v1"), tunnels]).toEqual([1, ["model.example:81"]]);
});
