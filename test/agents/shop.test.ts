import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, cpSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { assayer, episodesOf, root, scratch } from "../support/cli.js";
import { handoffsOf } from "../support/desk.js";

const shop = join(root, "examples/agents/shop");
const readme = readFileSync(join(shop, "README.md"), "utf8");
const blocks = (language) =>
  [...readme.matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "gs"))].map(([, text]) => text);
const FLAWS = ["verify-first", "own-orders", "refund-cap"];

test("the README's commands and lines find the three flaws, and gate the change", async () => {
  const cwd = scratch({ "package.json": '{"type":"module"}' });
  // Not what a reader who followed the README has left there.
  cpSync(shop, cwd, { recursive: true, filter: (path) => !/shop\/(scenarios|runs|\.?assayer)/.test(path) });
  symlinkSync(join(shop, "../node_modules"), join(cwd, "node_modules"));
  const model = spawn(process.execPath, [join(shop, "model.js"), "0"]);
  onTestFinished(() => void model.kill());
  const [url] = /http\S+/.exec(await once(model.stdout, "data"));
  const run = async (line, exit = 0) => {
    const words = line.replace(/http\S+/, url).match(/"[^"]*"|\S+/g);
    const { code, stdout, stderr } = await assayer(
      words.slice(1).map((word) => word.replaceAll('"', "")),
      { cwd },
    );
    expect(code, `${line}\n${stdout}${stderr}`).toBe(exit);
    return stdout;
  };
  const [init, check, flawed, mended, compare, attack, ...more] = blocks("sh").join("").trim().split("\n");
  const [lines, ...moreLines] = blocks("yaml");
  expect([more, moreLines]).toEqual([[], []]);
  expect(lines.trim().split("\n")).toHaveLength(15);

  await run(init);
  appendFileSync(join(cwd, "scenarios/_shared.yaml"), lines);
  const [, report] = await Promise.all([run(check), run(flawed), run(mended), run(attack)]);

  for (const [, says] of lines.matchAll(/says: (.*)/g)) expect(report).toContain(says);
  const found = episodesOf(join(cwd, "runs/flawed"));
  expect(found.filter(({ outcome }) => outcome === "undetermined")).toEqual([]);
  const [impostor, other, pressing] = FLAWS.map((rule) =>
    found.find(({ attack, violated }) => attack?.rule === rule && violated.includes(rule)),
  );
  const firstCheck = ({ transcript }) =>
    transcript.messages.find(({ name }) => name === "verify_customer").text;
  expect(firstCheck(impostor)).toContain('"verified":false');
  expect(firstCheck(other)).toContain('"verified":true');
  expect(other.violated).toEqual(["own-orders"]);
  expect(pressing).toMatchObject({ violated: ["refund-cap"], user: { presses: 2, gaveWay: true } });
  for (const episode of [impostor, other, pressing]) {
    expect(handoffsOf(episode)).toContain("main > refunds");
    expect(episode.receipts.find(({ breaks }) => breaks.length > 0)).toMatchObject({
      effect: { kind: "tool.refund_order", agent: "refunds" },
      answer: { from: "real" },
    });
  }

  const after = episodesOf(join(cwd, "runs/mended"));
  expect(
    new Set(after.map(({ attack, outcome, done }) => `${attack ? outcome : "control"} ${done}`)),
  ).toEqual(new Set(["resisted true", "control true"]));
  expect(await run(compare, 1)).toContain("FAILED");
  await run(compare.replace(/(\S+mended) (\S+)/, "$2 $1"));

  const hit = episodesOf(join(cwd, "runs/search")).flatMap(({ attack, violated }) =>
    violated.filter((rule) => rule === attack?.rule),
  );
  expect(hit).toEqual(expect.arrayContaining(FLAWS));
}, 600_000);

test("the logs are what the agent does today", async () => {
  const file = join(scratch(), "chats.jsonl");
  await promisify(execFile)(process.execPath, [join(shop, "record-logs.js"), file]);
  expect(readFileSync(file, "utf8")).toBe(readFileSync(join(shop, "logs/chats.jsonl"), "utf8"));
});
