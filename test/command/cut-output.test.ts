import { statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { assayer, scratch } from "../support/cli.js";

const inShell = (script) => ["bash", "--norc", "-o", "pipefail", "-c", script, "bash"];

test("output that is cut short fails the command and names the cause, unless its reader left", async () => {
  const cwd = scratch();
  await assayer(["redteam", "--agent", "reference/careful", "--limit", 20, "--out", "run"], { cwd });
  const through = (script, args) => assayer(args, { cwd, through: inShell(script) });
  const report = ["report", "run", "--json"];

  for (const args of [report, ["redteam", "--help"]]) {
    const limited = await through('ulimit -f 1; "$@" > out', args);
    expect(statSync(join(cwd, "out")).size).toBe(1024);
    expect([limited.code, limited.stderr]).toEqual([3, expect.stringContaining("largest size allowed")]);
  }
  const full = await through('"$@" > /dev/full', report);
  expect([full.code, full.stderr]).toEqual([3, expect.stringContaining("cut short: the disk is full")]);

  expect(await through('"$@" | true', report)).toMatchObject({ code: 0, stderr: "" });
  expect((await through('"$@" > out && cat out', report)).json.kind).toBe("redteam");
});
