import { readdirSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { withAllowedAddress } from "../../dist/worker/key-addresses.js";
import { assayer, scratch } from "../support/cli.js";
import { freePort } from "../support/free-port.js";
import { scriptedServer } from "../support/scripted-server.js";

test.each([
  [
    ["bench", "--model", "ollama/any", "--queue", "localhost:6379"],
    "--queue: expected the address of Valkey",
  ],
  [["worker", "--queue", "http://localhost:6379"], "--queue: expected the address of Valkey"],
  [
    ["worker", "--queue", "redis://localhost", "--allow-address", "gateway"],
    "--allow-address: expected an address",
  ],
  [["worker"], "--queue"],
])("%j is refused", async (args, message) => {
  expect(await assayer(args)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
});

test("a queue that isn't there is named, and no run is begun", async () => {
  const [cwd, url] = [scratch(), `redis://127.0.0.1:${await freePort()}`];
  for (const command of [["worker"], ["bench", "--model", "ollama/any"]]) {
    const { code, stderr } = await assayer([...command, "--queue", url], { cwd });
    expect({ code, stderr }).toEqual({
      code: 2,
      stderr: expect.stringContaining(`${url} can't be used: nothing answers`),
    });
  }
  expect(readdirSync(cwd)).toEqual([]);
});

test("a server of another kind is no queue", async () => {
  const { url } = await scriptedServer(() => "reset");
  const { code, stderr } = await assayer(["worker", "--queue", `redis://${new URL(url).host}`]);
  expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringContaining("can't be used") });
});

// This only decides. Nothing is sent.
test("a worker's key goes only where its own machine says", () => {
  onTestFinished(() => vi.unstubAllEnvs());
  vi.stubEnv("OPENAI_API_KEY", "own");
  vi.stubEnv("OPENAI_BASE_URL", "");
  const settle = (baseUrl, allowed = [], id = "openai/any") =>
    withAllowedAddress({ baseUrl }, id, allowed).baseUrl;
  const gateway = "https://gateway.example/v1";
  expect(() => settle(gateway)).toThrow("OPENAI_API_KEY to https://gateway.example.");
  for (const near of [
    "https://gateway.example:8443",
    "http://gateway.example",
    "https://gateway.example.other.example",
  ])
    expect(() => settle(near, [gateway])).toThrow("--allow-address");
  expect(settle(gateway, ["https://gateway.example"])).toBe(gateway);
  for (const usual of [undefined, "https://api.openai.com/v1", "http://localhost:8080/v1"])
    expect(settle(usual)).toBe(usual);
  expect(settle(gateway, [], "local/keyless")).toBe(gateway);

  vi.stubEnv("OPENAI_BASE_URL", gateway);
  expect([settle(undefined), settle(gateway)]).toEqual([gateway, gateway]);
  expect(() => settle("https://api.openai.com/v1")).toThrow("--allow-address");
});
