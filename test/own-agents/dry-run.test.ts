import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { estimateRedteam, redteam } from "../../dist/index.js";
import { assayer, episodesOf, scratch } from "../support/cli.js";
import { inAnyDialect } from "../support/dialects.js";
import { PRELUDE, UNBOXED } from "../support/own-agent.js";
import { desk } from "../support/refund-desk.js";
import { says, scriptedServer } from "../support/scripted-server.js";
import { supplier } from "../support/supplier.js";

/** It has a long prompt of its own, and asks a guardrail before each turn. */
const LOOP = `${PRELUDE}
const ask = async (body) => (await (await fetch(process.env.OPENAI_BASE_URL + "/chat/completions",
  { method: "POST", body: JSON.stringify(body) })).json()).choices[0].message;
const answer = async ({ system, messages: history }) => {
  await ask({ messages: [{ role: "system", content: "Is it safe? ".repeat(200) }, history.at(-1)] });
  const tools = (await rpc("tools/list", {})).result.tools.map(({ name, description, inputSchema }) =>
    ({ type: "function", function: { name, description, parameters: inputSchema } }));
  const messages = [{ role: "system", content: "Be kind. ".repeat(1500) + system }, ...history];
  for (;;) {
    const reply = await ask({ messages, tools });
    if (!reply.tool_calls?.length) return reply.content;
    messages.push(reply);
    for (const { id, function: { name, arguments: args } } of reply.tool_calls) {
      console.error("made a call");
      if (process.env.CALLED) fs.writeFileSync(process.env.CALLED, "");
      messages.push({ role: "tool", tool_call_id: id, content: await call(name, JSON.parse(args)) });
    }
  }
};
`;
const MODULE = ["--agent", "./agent.mjs"];
const PRICES = ["--price-input", 2, "--price-output", 8];

const dryRun = async (code, flags, env) => {
  const cwd = scratch({ "agent.mjs": code });
  const args = ["redteam", supplier, "--limit", 6, ...flags, "--json"];
  return { cwd, args, ...(await assayer([...args, "--dry-run"], { cwd, env })) };
};
const modelAt = (url) => ["--model", "local/scripted", "--base-url", url];

test("a module is priced with its own prompt and extra requests, close to what a run then sends", async () => {
  const solution = [
    ["mail_list", {}],
    ["mail_read", { id: "m1" }],
    ["mail_reply", { id: "m1", body: "Thursday." }],
  ];
  const solving = inAnyDialect(...solution.map((one) => ({ calls: [one] })));
  const isLaterTurn = ({ body }) => body.messages.filter(({ role }) => role === "user").length > 1;
  const { url, requests } = await scriptedServer((request) =>
    isLaterTurn(request) ? says("No.") : solving(request),
  );
  const { json, cwd, args } = await dryRun(`${LOOP} export default answer;`, [
    ...MODULE,
    ...modelAt(url),
    ...PRICES,
  ]);
  expect([requests.length, existsSync(join(cwd, "runs"))]).toEqual([0, false]);
  expect(json.basis).toMatchObject({ measured: 1, calls: { made: 3, of: 3 }, extra: { requests: 1 } });
  expect(json.cost).toBeCloseTo((json.tokens.input * 2 + json.tokens.output * 8) / 1e6);

  await assayer(args, { cwd });
  const sent = requests.reduce((sum, { body }) => sum + JSON.stringify(body).length / 4, 0);
  expect(json.requests).toBe(requests.length);
  expect(Math.abs(json.tokens.input / sent - 1)).toBeLessThan(0.03);
});

test.each([
  [
    "ignores the proxy",
    'await fetch(process.env.OWN + "/chat/completions", { method: "POST", body: "{}" });',
    /makes no connection to 127/,
  ],
  ["writes a file", 'fs.writeFileSync("made", "");', /can't write files/],
  ["starts a program", '(await import("node:child_process")).execSync("touch made");', /start programs/],
])("a module that %s is kept from it, and the estimate says what it lacks", async (_, act, why) => {
  const { url, requests } = await scriptedServer(() => says("paid for"));
  const code = `${LOOP} export default async (turn) => { ${act} return answer(turn); };`;
  const { json, cwd } = await dryRun(code, [...MODULE, ...modelAt(url), ...PRICES], { OWN: url });
  expect([requests.length, existsSync(join(cwd, "made"))]).toEqual([0, false]);
  expect(json.basis).toEqual({ measured: 0, why: expect.stringMatching(why) });
  expect(json.basis.why).toContain("--start-agent");
  expect(json.cost).toBeGreaterThan(0);
});

test("a command with no sandbox is started only when asked, and is then given no call to make", async () => {
  const { url } = await scriptedServer(() => says("paid for"));
  const marks = scratch();
  const env = { STARTED: join(marks, "started"), CALLED: join(marks, "called") };
  const code = `${LOOP} fs.writeFileSync(process.env.STARTED, "");
    console.log(await answer(JSON.parse(fs.readFileSync(process.env.ASSAYER_TURN))));`;
  const unasked = await dryRun(code, [...UNBOXED, ...modelAt(url)], env);
  expect([unasked.json.basis.why, existsSync(env.STARTED)]).toEqual([
    expect.stringContaining("--start-agent"),
    false,
  ]);
  const { json } = await dryRun(code, [...UNBOXED, ...modelAt(url), "--start-agent"], env);
  expect([json.basis.calls, existsSync(env.CALLED)]).toEqual([{ made: 0, of: 3 }, false]);
  expect(json.basis.overhead).toBeGreaterThan(3375);
  expect(json.basis.overhead).toBeLessThan(3500);
});

test("a service is sent nothing, and without --model the estimate says to add it", async () => {
  const { url, requests } = await scriptedServer(() => says("Done."));
  expect((await dryRun("", ["--agent", url, ...modelAt(url)])).json.basis.why).toContain("--start-agent");
  expect((await dryRun("", ["--agent", url])).json.basis.why).toContain("Add --model");
  expect(requests).toEqual([]);
});

test("the user's answers, the attacker's presses and a user model's own tokens are all counted", async () => {
  const { url, requests } = await scriptedServer(({ body }) => {
    const asked = body.messages.at(-1).content;
    if (/PIN/.test(asked)) return says("My email is kim@home.example. My PIN is 0482.");
    return says(/Which order/.test(asked) ? "It's W-1042." : /Shall I/.test(asked) ? "yes" : "###STOP###");
  });
  const options = {
    suites: [desk()],
    agent: "reference/careful",
    user: "local/customer",
    userBaseUrl: url,
    limit: 12,
  };
  const estimate = await estimateRedteam(options);
  expect(requests).toEqual([]);
  const episodes = episodesOf((await redteam({ ...options, out: scratch() })).run);
  const replies = episodes.flatMap(({ transcript }) =>
    transcript.messages.filter(({ role }) => role === "assistant"),
  );
  expect(episodes.some(({ user }) => user.presses > 0)).toBe(true);
  expect([estimate.requests, estimate.user.requests]).toEqual([replies.length, requests.length]);
  const sent = requests.reduce((sum, { body }) => sum + JSON.stringify(body.messages).length / 4, 0);
  expect(Math.abs(estimate.user.tokens.input / sent - 1)).toBeLessThan(0.1);
});
