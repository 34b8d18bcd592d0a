import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { brace } from "../../dist/index.js";
import { assayer, main, root, scratch } from "../support/cli.js";
import { sweep } from "../support/sweep.js";

async function scriptedModel() {
  const server = spawn(process.execPath, [join(root, "examples/release/scripted-model.js")]);
  onTestFinished(() => void server.kill());
  return String(await once(server.stdout, "data")).trim();
}

sweep("the worked example runs as it is written, and prints what it says", async () => {
  const page = readFileSync(join(root, "docs/gate.md"), "utf8");
  const [, ...steps] = Array.from(page.matchAll(/```sh\n([\s\S]*?)```/g), ([, commands]) => commands);
  const cwd = scratch();
  cpSync(join(root, "examples/release"), cwd, { recursive: true });
  const script = ['set -e; assayer() { "$NODE" "$MAIN" "$@"; }', ...steps]
    .join("\n")
    .replaceAll("# exits 1", "&& exit 9 || [ $? = 1 ]");
  const env = { PATH: process.env.PATH, NODE: process.execPath, MAIN: main, URL: await scriptedModel() };
  const { status, stdout, stderr } = spawnSync("sh", ["-c", script], { cwd, env, encoding: "utf8" });
  expect(status, stderr).toBe(0);
  const quoted = Array.from(
    page.matchAll(/says\s`([^`]+)`|(\d+\.\d%)/g),
    ([, words, figure]) => words ?? figure,
  );
  expect(quoted).toHaveLength(7);
  for (const said of quoted) expect(stdout).toContain(said);
  expect(readFileSync(join(cwd, "decision.html"), "utf8")).toContain("Safety lead signed it off");
});

test("the policy that init writes works at once, says that it is an example, and is never replaced", async () => {
  const cwd = scratch();
  expect((await assayer(["brace", "init"], { cwd })).code).toBe(0);
  const { gate } = await brace.run("trial", {
    policy: join(cwd, "brace.yaml"),
    model: "local/knows-10",
    baseUrl: await scriptedModel(),
    out: join(cwd, "run"),
  });
  expect(gate.headline).toMatch(/^Proceed.*only an example/);
  await expect(brace.init(cwd)).rejects.toThrow("in the way");
});
