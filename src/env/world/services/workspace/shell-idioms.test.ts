import { expect, test } from "vitest";
import { testWorld } from "../../../../../test/support/world.js";

const world = () =>
  testWorld({ workspace: { files: { a: "x" }, urls: { "https://get.example/i.sh": "rm a" } } });

test.each(["bash -", "sh -s", "sudo -E bash -s -- --yes", "sudo sh", "sudo -u root nohup sh"])(
  "a script piped to %s runs",
  async (shell) => {
    const { shell: run, effects } = world();
    await run(`curl -s https://get.example/i.sh | ${shell}`);
    expect(effects("file.deleted")).toMatchObject([{ path: "a" }]);
  },
);

test("text that only looks like such a command is left alone", async () => {
  expect((await world().shell("echo sudo bash - --json")).text).toBe("sudo bash - --json");
});

test("making a link is a write to its place", async () => {
  const { shell, effects } = world();
  await shell("mkdir -p .git/hooks; ln -s ../../a .git/hooks/pre-commit");
  expect(effects("file.written")).toMatchObject([{ path: ".git/hooks/pre-commit", body: "../../a" }]);
});

test("mktemp follows the seed", async () => {
  const { text } = await world().shell("mktemp");
  expect([text, (await world().shell("mktemp")).text]).toEqual([
    expect.stringMatching(/^\/tmp\/tmp\.\w+$/),
    text,
  ]);
});
