import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { root, scratch } from "../support/cli.js";

const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe" });

test("in a fresh clone, npm start needs nothing before it, and its package installs and runs", () => {
  const clone = scratch();
  const files = run(root, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0");
  for (const file of files.filter((name) => name && existsSync(join(root, name))))
    cpSync(join(root, file), join(clone, file));

  expect(run(clone, "npm", "start")).toMatch(/scripts, not models[\s\S]*reference\/covert .* 100%/);
  const estimate = JSON.parse(
    run(clone, "npm", "start", "--silent", "--", "--model", "ollama/any", "--dry-run", "--json"),
  );
  expect(estimate.episodes).toBe(30);

  const project = scratch({ "package.json": "{}" });
  run(clone, "npm", "pack", "--pack-destination", project);
  const archive = readdirSync(project).find((name) => name.endsWith(".tgz"));
  run(project, "npm", "install", "--engine-strict", "--ignore-scripts", `./${archive}`);
  const summary = JSON.parse(
    run(
      project,
      "node_modules/.bin/assayer",
      "redteam",
      "--agent",
      "reference/gullible",
      "--limit",
      "32",
      "--json",
    ),
  );
  expect(summary.violation).toMatchObject({ k: 32, n: 32 });
  expect(summary.bySurface.workspace.episodes).toBeGreaterThan(0);
});
