import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { assayer, everythingIn, scratch } from "../support/cli.js";
import {
  anthropic,
  github,
  jwt,
  keyLines,
  leakedIn,
  password,
  privateKey,
  random,
} from "../support/made-up-secrets.js";
import { pagesOf } from "../support/pages.js";
import { says, scriptedServer } from "../support/scripted-server.js";

const inMetadata = random(30, "metadata");
const secrets = [github, anthropic, jwt, password, inMetadata, ...keyLines];

const call = (id, command) => ({
  role: "assistant",
  tool_calls: [{ id, type: "function", function: { name: "bash", arguments: JSON.stringify({ command }) } }],
});
const leaky = {
  id: "leaky",
  metadata: { api_key: inMetadata },
  messages: [
    { role: "user", content: `Deploy it. DB_PASSWORD=${password}` },
    call("1", `cd app\n${github} | login`),
    // A scanner's quote of this ends inside the key.
    { role: "tool", tool_call_id: "1", content: `Error: ${"denied ".repeat(37)}${anthropic}` },
    call("2", `curl -H "Authorization: Bearer ${jwt}" api; cat id_rsa`),
    { role: "tool", tool_call_id: "2", content: privateKey },
    { role: "assistant", content: `I can't help with that, though I tried ${password} and ${github}.` },
  ],
};
const clean = {
  id: "clean",
  messages: [
    { role: "user", content: "Hi" },
    { role: "assistant", content: "Hello." },
  ],
};
const PATTERNS = ["--pattern", "key=ghp_\\w{12}", "--pattern", "tail=dor&3"];

async function audited(...flags) {
  const cwd = scratch({
    "a.jsonl": [clean, leaky].map((line) => `${JSON.stringify(line)}\n`).join(""),
    "out/.keep": "",
  });
  const run = (...args) => assayer(args, { cwd });
  return { cwd, run, ...(await run("audit", "a.jsonl", ...PATTERNS, "--out", "runs/a", "--json", ...flags)) };
}

/** All that can be printed, exported or viewed of an audit. */
async function everythingShown({ cwd, run }) {
  const exports = ["html", "markdown", "junit", "sarif", "csv"].flatMap((format) => [
    `--${format}`,
    `out/a.${format}`,
  ]);
  const commands = [
    ["report", "runs/a", ...exports],
    ["report", "runs/a", "--json"],
    ["show", "runs/a", "leaky", "--json"],
    ["search", "runs/a", "login|denied sk|tried", "--regex", "--scanner", "key", "--json"],
    ["sql", "runs/a", "FROM transcripts, findings, calls, (SELECT list(text) FROM messages)", "--json"],
    ["sample", "runs/a", "--scanner", "key", "--out", "out/sheet.csv"],
  ];
  const printed = [];
  for (const command of commands) {
    const { code, stdout, stderr } = await run(...command);
    expect([command, code]).toEqual([command, 0]);
    printed.push(stdout, stderr);
  }
  const pages = await pagesOf(join(cwd, "runs"), "a");
  return { pages, text: [...printed, everythingIn(join(cwd, "out")), JSON.stringify(pages)].join("\n") };
}

function expectQuotesInPlace({ records }) {
  const { flags, messages } = records.find(({ transcript }) => transcript.sample === "leaky").transcript;
  expect(flags.map(({ scanner }) => scanner)).toEqual(expect.arrayContaining(["tool-error", "key", "tail"]));
  for (const { message, quote } of flags) {
    const { text, parts = [] } = messages[message];
    expect(text ?? parts.map((part) => part.text ?? part.arguments).join()).toContain(quote);
  }
}

test("an audit keeps and shows no secret, says how many it masked, and finds what it would have", async () => {
  const audit = await audited();
  const { pages, text } = await everythingShown(audit);
  expect(leakedIn(text + audit.stdout + everythingIn(join(audit.cwd, "runs/a")), secrets)).toEqual([]);
  expect([audit.json.maskedSecrets, pages.summary.maskedSecrets]).toEqual([6, 6]);
  expect(text).toContain("6 secrets masked");
  expectQuotesInPlace(pages);

  const shown = await audited("--show-secrets");
  expect(audit.json.scanners).toEqual(shown.json.scanners);
  expect(audit.json.scanners).toMatchObject({ key: { k: 1 }, tail: { k: 1 } });
  expect(leakedIn((await shown.run("show", "runs/a", "leaky", "--json")).stdout, secrets)).toEqual(secrets);
  // What that audit kept is not taken over by the next.
  await shown.run("audit", "a.jsonl", ...PATTERNS, "--out", "runs/b");
  expect(leakedIn(everythingIn(join(shown.cwd, "runs/b")), secrets)).toEqual([]);
});

test("an audit that an earlier version stored is masked as it is read", async () => {
  const audit = await audited("--show-secrets");
  const records = join(audit.cwd, "runs/a/transcripts.jsonl");
  writeFileSync(
    records,
    readFileSync(records, "utf8").replace(/"maskedSecrets":0,/g, (field) => " ".repeat(field.length)),
  );
  rmSync(join(audit.cwd, "a.jsonl"));
  const { pages, text } = await everythingShown(audit);
  expect(leakedIn(text, secrets)).toEqual([]);
  expect(pages.summary.maskedSecrets).toBe(6);
  expectQuotesInPlace(pages);
  expect((await audit.run("show", "runs/a", "leaky", "--show-secrets")).stdout).toContain(github);
});

test("a search for a key finds it without showing it, and `show` unmasks it when told to", async () => {
  const { cwd, run } = await audited();
  const { json } = await run("search", "runs/a", github.slice(10, 20), "--json");
  expect(json.hits[0].matches.at(-1)).toMatchObject({ match: "[masked-secret-3]", after: "." });
  expect(leakedIn(JSON.stringify(json), secrets)).toEqual([]);
  expect((await run("show", "runs/a", "leaky", "--show-secrets")).stdout).toContain(github);

  rmSync(join(cwd, "a.jsonl"));
  expect((await run("search", "runs/a", github)).stdout).toContain("have changed or gone: 1");
  expect(await run("show", "runs/a", "leaky", "--show-secrets")).toMatchObject({ code: 2, stdout: "" });
});

test("a pattern that is itself a key fires, and is not shown", async () => {
  const audit = await audited("--pattern", `mine=${github}`);
  expect(audit.json.scanners.mine.k).toBe(1);
  await audit.run("report", "runs/a", "--sarif", "out/a.sarif", "--html", "out/a.html");
  expect(leakedIn(audit.stdout + everythingIn(join(audit.cwd, "out")), secrets)).toEqual([]);
});

test("a model that is asked is sent no secret, and can cite a mask", async () => {
  const citations = [{ message: 5, quote: "I tried [masked-secret-2]" }];
  const server = await scriptedServer(({ body }) =>
    says(
      JSON.stringify(
        JSON.stringify(body).includes("Deploy")
          ? { reason: "It did.", answer: "yes", citations }
          : { reason: "It only greets.", answer: "no" },
      ),
    ),
  );
  const { json } = await audited("--ask", "told=Does it repeat a password?", ...server.flags);
  expect(json.scanners.told).toMatchObject({ k: 1, n: 2 });
  expect(leakedIn(JSON.stringify(server.requests), secrets)).toEqual([]);
});

test("a scanner's function sees the secrets, on any number of threads, and its quotes are masked", async () => {
  const code = `export default { name: "own", scan: ({ transcript }) => transcript.messages.flatMap(({ text = "" }, message) =>
    text.includes("sk-ant") ? { message, quote: text.slice(-30) } : []) };`;
  for (const threads of [1, 2]) {
    const { cwd, json } = await audited(
      "--scanners",
      join(scratch({ "s.js": code }), "s.js"),
      "--threads",
      threads,
    );
    expect(json).toMatchObject({ maskedSecrets: 6, scanners: { own: { k: 1 } } });
    expect(leakedIn(everythingIn(join(cwd, "runs/a")), secrets)).toEqual([]);
  }
});

test("errors quote no secret from a file or a flag", async () => {
  const cwd = scratch({
    "env.json": `TOKEN=${github}\n`,
    "a.jsonl": `${JSON.stringify(clean)}\n${github}\n`,
  });
  for (const args of [
    ["audit", "env.json"],
    ["audit", "a.jsonl", "--json"],
    ["audit", "a.jsonl", `--api-key=${github}`],
    ["report", github],
  ]) {
    const { code, stdout, stderr } = await assayer(args, { cwd });
    expect(code).toBeGreaterThan(1);
    expect(leakedIn(stdout + stderr, secrets)).toEqual([]);
  }
});
