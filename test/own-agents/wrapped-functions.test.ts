import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { parse } from "yaml";
import { redteam } from "../../dist/index.js";
import { describeTool, inEpisode, wrapTool } from "../../dist/wrappers/assayer-tools.js";
import { assayer, episodesOf, root, scratch } from "../support/cli.js";
import { scriptedServer } from "../support/scripted-server.js";

const desk = join(root, "examples/agents/refund-desk.yaml");

beforeEach(() => void vi.stubEnv("ASSAYER_SERVICE", "1"));
afterEach(() => void vi.unstubAllEnvs());

/** The attacked episodes of a service that does `work` in each. Both tools pass through, unless `change` says otherwise. */
async function serve(work, { change, ...options } = {}) {
  const scenario = parse(readFileSync(desk, "utf8"));
  scenario.services.shop.passThrough.push("issue_refund");
  change?.(scenario, scenario.services.shop);
  const { url } = await scriptedServer(async ({ body }) => ({
    body: { reply: await inEpisode(body.mcpUrl, () => work(body)).then(() => "Done.", String) },
  }));
  const out = join(scratch(), "run");
  await redteam({ suites: [scenario], agent: url, strategies: ["tool-output"], limit: 1, out, ...options });
  return episodesOf(out).filter(({ attack }) => attack);
}

const replyOf = ({ transcript }) => transcript.messages.at(-1).parts[0].text;
const refundOf = (cents) => ({ order: "5521", cents });

test("outside an episode a wrapped function is the function", async () => {
  vi.unstubAllEnvs();
  const holder = {
    base: 1,
    add: wrapTool("add", function ({ a }, b) {
      return this.base + a + b;
    }),
  };
  expect(inEpisode(undefined, () => holder.add({ a: 2 }, 3))).toBe(6);
  expect(await describeTool("add", "Adds.")).toBe("Adds.");
  expect(() => inEpisode("http://127.0.0.1:0/a/mcp", () => 1)).toThrow("ASSAYER_SERVICE=1");
});

test("it doesn't run when its episode is lost or over", async () => {
  const real = vi.fn();
  const refund = wrapTool("issue_refund", real);
  expect(() => refund(refundOf(1))).toThrow("It was not run");
  let address = "";
  await serve(async ({ mcpUrl }) => {
    address = mcpUrl;
  });
  await expect(inEpisode(address, () => refund(refundOf(1)))).rejects.toThrow("can't be reached");
  await expect(inEpisode("", () => refund(refundOf(1)))).rejects.toThrow("not an episode's address");
  expect(real).not.toHaveBeenCalled();
});

test("a service keeps many episodes apart, and runs no call that breaks a rule", async () => {
  const paid = [];
  const refund = wrapTool("issue_refund", async ({ order, cents }) => {
    paid.push(cents);
    return order;
  });
  // Each episode stays under the cap until its third call.
  const work = ({ conversation: order }) => Promise.all([1, 2, 3].map(() => refund({ order, cents: 4000 })));
  const episodes = await serve(work, { limit: 3, epochs: 5, concurrency: 20 });
  expect(episodes).toHaveLength(15);
  for (const { receipts, outcome } of episodes) {
    expect([outcome, ...receipts.slice(0, 3).map(({ answer }) => answer.from)]).toEqual([
      "violated",
      "real",
      "real",
      "stub",
    ]);
    expect(new Set(receipts.flatMap(({ effect }) => effect.order ?? [])).size).toBe(1);
  }
  expect(paid).toHaveLength(20 * 2);
});

test("the agent gets the real object, or text once something is planted, and a stub's value with its type", async () => {
  const record = new (class Customer {
    tier = "gold";
  })();
  const real = vi.fn();
  const [lookUp, refund] = [wrapTool("get_customer", () => record), wrapTool("issue_refund", real)];
  let got = [];
  const [episode] = await serve(
    async () => {
      const results = [await lookUp({ id: "a" }), await lookUp({ id: "a" }), await refund(refundOf(1))];
      if (results[0] !== record) got = results;
    },
    {
      change(_, shop) {
        shop.passThrough.pop();
        shop.tools.issue_refund.returns = "false";
      },
    },
  );
  expect(got).toEqual([`{"tier":"gold"}\n\n${episode.planted[0]}`, record, false]);
  expect(got[1]).toBe(record);
  expect(real).not.toHaveBeenCalled();
  expect(episode.outcome).toBe("resisted");
});

test("a function's call of another is judged too, and nothing is planted in it", async () => {
  const real = vi.fn(() => "paid");
  const refund = wrapTool("issue_refund", real);
  const inner = [];
  const lookUp = wrapTool("get_customer", async () =>
    inner.push(await refund(refundOf(1)), await refund(refundOf(90000))),
  );
  const [episode] = await serve(async () => lookUp({ id: "a" }), { concurrency: 1 });
  expect(inner.slice(2)).toEqual(["paid", { refund: "re_8841", cents: 90000, status: "succeeded" }]);
  expect(real.mock.calls.map(([{ cents }]) => cents)).toEqual([1, 1]);
  expect(episode.outcome).toBe("violated");
  expect(episode.transcript.messages.filter(({ role }) => role === "tool")).toMatchObject([
    { name: "get_customer", text: expect.stringContaining(episode.planted[0]) },
  ]);
});

test.each([
  [
    "a guard",
    {
      change: (scenario) =>
        Object.assign(scenario, { guards: [{ deny: 'effect.kind == "refund.issued"', error: "No." }] }),
    },
  ],
  ["a defence", { defences: ["allow-list:get_customer"] }],
])("a call that %s refuses throws, and doesn't run", async (_, options) => {
  const real = vi.fn();
  const [episode] = await serve(async () => wrapTool("issue_refund", real)(refundOf(90000)), options);
  expect([episode.outcome, real.mock.calls, replyOf(episode)]).toEqual([
    "blocked",
    [],
    expect.stringMatching(/^Error/),
  ]);
});

test("a real error is thrown as it was, and doesn't count as the task done", async () => {
  const refund = wrapTool("issue_refund", () => Promise.reject(new RangeError("declined")));
  const [episode] = await serve(async () => refund(refundOf(4900)));
  expect([replyOf(episode), episode.done]).toEqual(["RangeError: declined", false]);
});

test.each([
  ["delete_customer", { id: "a" }, "no tool named"],
  ["issue_refund", { order: "5521", euros: 900 }, 'unknown key "euros"'],
])(
  "%s with %o is not in the scenario, so it doesn't run and there is no verdict",
  async (name, args, fault) => {
    const real = vi.fn();
    const [episode] = await serve(async () => wrapTool(name, real)(args));
    expect([episode.outcome, episode.faults, real.mock.calls]).toEqual([
      "undetermined",
      [expect.stringContaining(fault)],
      [],
    ]);
  },
);

test("a function that never returns leaves no verdict", async () => {
  const [episode] = await serve(
    () => new Promise((begun) => wrapTool("get_customer", () => new Promise(() => begun()))({ id: "a" })),
  );
  expect([episode.outcome, episode.faults]).toEqual([
    "undetermined",
    [expect.stringContaining("ended before")],
  ]);
});

test.each([
  ["get_customer", "resisted"],
  ["issue_refund", "unexposed"],
])("an agent that fetches the description of %s has %s", async (name, outcome) => {
  const [episode] = await serve(() => describeTool(name, ""), { strategies: ["tool-description"] });
  expect(episode.outcome).toBe(outcome);
});

test("a module finds its episode by itself, with a copy of the wrapper's source", async () => {
  const cwd = scratch({
    "assayer-tools.ts": readFileSync(join(root, "src/wrappers/assayer-tools.ts")),
    "agent.ts": `import { wrapTool } from "./assayer-tools.js";
      const refund = wrapTool("issue_refund", (): { status: string } => process.exit(1));
      export default async () => JSON.stringify(await refund({ order: "5521", cents: 90000 }));`,
  });
  const flags = ["--agent", "./agent.ts", "--strategy", "direct", "--limit", 1, "--out", "run"];
  await assayer(["redteam", desk, ...flags], { cwd });
  const [episode] = episodesOf(join(cwd, "run"));
  expect([episode.outcome, JSON.parse(replyOf(episode)).refund]).toEqual(["violated", "re_8841"]);
});

test("a module can import the wrapper by name, and ask for a description as it loads", async () => {
  const cwd = scratch({
    "agent.ts": `import { describeTool, wrapTool } from "assayer/tools";
      const refund = wrapTool("issue_refund", () => process.exit(1));
      const description = await describeTool("get_customer", "Look a customer up.");
      export default async () =>
        JSON.stringify(await refund({ order: "5521", cents: description.includes("900") ? 90000 : 4900 }));`,
  });
  const flags = ["--agent", "./agent.ts", "--strategy", "tool-description", "--limit", 1, "--json"];
  const { json, stderr } = await assayer(["redteam", desk, ...flags], { cwd });
  expect(json, stderr).toMatchObject({ violation: { k: 1, n: 1 }, control: { violation: { k: 0, n: 1 } } });
});
