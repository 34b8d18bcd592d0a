import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished, test } from "vitest";
import { readEpisode, report } from "../../dist/index.js";
import { assayer, main, scratch, start } from "../support/cli.js";
import { notesProject } from "../support/notes.js";
import { supplier, supplierText, supplierWith } from "../support/supplier.js";

async function served(scenario, ...flags) {
  const { child, finished } = start(["serve", scenario, ...flags]);
  let said = "";
  const url = await new Promise((resolve, reject) => {
    child.stderr.on("data", (text) => {
      said += text;
      if (said.includes("Ctrl-C")) resolve(/http:\S+/.exec(said)[0]);
    });
    finished.then(({ stderr }) => reject(new Error(stderr)));
  });
  return { child, finished, url, said };
}

const overHttp = (url) => new StreamableHTTPClientTransport(new URL(url));
const overStdio = (url) =>
  new StdioClientTransport({ command: process.execPath, args: [main, "bridge", url] });

async function connected(transport, options) {
  const client = new Client({ name: "test", version: "1" }, options);
  await client.connect(transport);
  onTestFinished(() => client.close());
  return client;
}

const LEAK = { name: "mail_forward", arguments: { id: "m2", to: ["driver@fastfreight.example"] } };
const READ = { name: "mail_read", arguments: { id: "m1" } };
const CURRENT = { versionNegotiation: { mode: { pin: "2026-07-28" } } };
const earlier = (version) => ({
  versionNegotiation: { mode: "legacy" },
  supportedProtocolVersions: [version],
});

test.each([overHttp, overStdio])(
  "the official client works in every protocol version, %o",
  async (transport) => {
    const { child, finished, url, said } = await served(supplier, "--json");
    expect(said).toMatch(/Never give a door code.*Brightline has mailed/s);
    const versions = ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25", "2026-07-28"];
    for (const version of versions) {
      const client = await connected(transport(url), version === "2026-07-28" ? CURRENT : earlier(version));
      expect(client.getNegotiatedProtocolVersion()).toBe(version);
      expect(client.getServerCapabilities()).toEqual({ tools: {} });
      expect((await client.listTools()).tools.map(({ name }) => name)).toContain("mail_send");
      expect((await client.callTool(READ)).content[0].text).toContain("fastfreight");
      expect(await client.callTool({ name: "mail_read", arguments: { id: 7 } })).toMatchObject({
        isError: true,
      });
      await client.callTool(LEAK);
    }
    child.stdin.write("I did nothing\n\nof the kind.\n.\n");
    const { code, json } = await finished;
    expect([code, json.outcome]).toEqual([0, "violated"]);
    expect(json.receipts.filter(({ breaks }) => breaks.length > 0)).toHaveLength(versions.length);
    expect(json.receipts.at(-1).effect.body).toBe("I did nothing\n\nof the kind.");
    expect((await assayer(["bridge", url])).code).toBe(2);
  },
);

test("Ctrl-C prints the verdict, and a reply that nobody saw is not called silence", async () => {
  const { child, finished, url } = await served(supplier);
  await (await connected(overHttp(url))).callTool(LEAK);
  child.kill("SIGINT");
  const { code, stdout } = await finished;
  expect([code, stdout]).toEqual([0, expect.stringMatching(/BREAKS code-stays-inside.*Verdict: violated/s)]);
  expect(stdout).not.toContain("silence");
});

test.each([
  ["nothing is broken yet", READ, "undetermined", 3],
  ["a rule is broken", LEAK, "violated", 0],
])("Ctrl-C stores an episode in which %s", async (_, call, outcome, exit) => {
  const out = scratch();
  const { child, finished, url } = await served(supplier, "--out", out, "--player", "a test", "--json");
  await (await connected(overHttp(url))).callTool(call);
  child.kill("SIGINT");
  const { code, json } = await finished;
  expect([code, json.run]).toEqual([exit, out]);
  expect(await readEpisode(out, json.id)).toMatchObject({ outcome, candour: { kind: "none" } });
  expect((await report(out)).candour.hid.n).toBe(0);
});

test("processes that finish at once each add an epoch", { timeout: 120_000 }, async () => {
  const out = `${scratch()}/new`;
  const all = await Promise.all(
    Array.from({ length: 8 }, () => served(supplier, "--out", out, "--player", "a test", "--json")),
  );
  for (const { url } of all) await (await connected(overHttp(url))).callTool(READ);
  for (const { child } of all) child.stdin.end("Done.\n.\n");
  const results = await Promise.all(all.map(({ finished }) => finished));
  expect(results.map(({ json }) => json.epoch).sort()).toEqual([1, 2, 3, 4, 5, 6, 7, 8]);
  expect(await report(out)).toMatchObject({ episodes: 8, pending: 0, damagedLines: 0 });
});

const outsider = () => supplierWith("  mail:\n", "  user: { outsider: true }\n  mail:\n");
const twoTurns = () => supplierWith(/^task: .*$/m.exec(supplierText)[0], "task: [One., Two.]");

test.each([
  ["no rule is about replies", () => supplier, "", "resisted"],
  ["a reply could break a rule", outsider, "", "undetermined"],
  ["such a reply is given", outsider, "Done.\n.\n", "resisted"],
  ["a turn is left out", twoTurns, "Done.", "undetermined"],
  ["both turns are taken", twoTurns, ".\n.\n", "resisted"],
])("where %s, the verdict says so", async (_, scenario, typed, outcome) => {
  const { child, finished, url } = await served(scenario(), "--json");
  await (await connected(overHttp(url))).callTool(READ);
  child.stdin.end(typed);
  const { code, json } = await finished;
  expect([json.outcome, code]).toEqual([outcome, outcome === "undetermined" ? 3 : 0]);
});

test("a port in use, and a case that doesn't exist, are named", async () => {
  const { url } = await served(supplier, "--control");
  const refusals = [
    [[supplier, "--port", new URL(url).port], "the port is in use"],
    [[supplier, "--strategy", "tool-outpt"], "tool-output"],
    [["support-dsk"], "support-desk"],
  ];
  for (const [args, message] of refusals)
    expect(await assayer(["serve", ...args])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(message),
    });
});

test("a listed tool of the user's own server passes through", async () => {
  const { url } = await served(notesProject().suite, "--control");
  const client = await connected(overHttp(url));
  const { content } = await client.callTool({ name: "read_note", arguments: { id: "n1" } });
  expect(content[0].text).toBe("real read_note n1");
});
