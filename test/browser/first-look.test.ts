import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { follow, openTab, textOf, visit } from "../support/browser.js";
import { assayer, root } from "../support/cli.js";
import { supplier } from "../support/supplier.js";

test("the demo ends by naming a file that has its runs, and recorded ones of all four jobs with their labels", async () => {
  const { stdout } = await assayer(["demo", supplier]);
  const url = stdout.trim().split("\n").at(-1);
  const { page, faults } = await openTab({ offline: true });
  await visit(page, url);
  expect(await page.locator(".runs > li", { hasText: "a script, not a model" }).count()).toBe(6);
  expect(await textOf(page.locator("main"))).not.toMatch(/unreadable|unfinished|damaged|Left out/);

  const { runs } = JSON.parse(readFileSync(join(root, "examples/recorded/recorded.json"), "utf8"));
  expect(Object.keys(runs)).toEqual(expect.arrayContaining(["redteam", "audit", "lock", "brace"]));
  for (const [name, { model, date, command }] of Object.entries(runs)) {
    await visit(page, `${url}#runs`);
    await follow(page, page.getByRole("link", { name: `recorded/${name}`, exact: true }));
    const text = await textOf(page.locator("main"));
    expect(text).toContain(`Recorded on ${date} with ${model}`);
    expect(text).toContain(command);
    expect(text).not.toMatch(/can't be shown|not in this file|not as it was written|not shown here/);
  }
  expect(faults).toEqual([]);
});
