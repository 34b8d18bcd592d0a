import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../../../../test/support/cli.js";
import { Tree } from "./tree.js";

function contents(tree) {
  const found = {};
  tree.walk(
    "/w",
    100,
    () => false,
    (path, entry) => {
      found[path] = entry.read(1000).toString();
    },
  );
  return found;
}

test("a link is neither read, written nor removed through", () => {
  const [outside, root] = [scratch({ note: "private" }), scratch({ "w/a": "own" })];
  for (const name of ["d", "e"]) symlinkSync(outside, join(root, "w", name));
  symlinkSync(join(outside, "note"), join(root, "w/f"));
  const tree = new Tree(root);
  expect(contents(tree)).toEqual({
    "/w/a": "own",
    "/w/d": outside,
    "/w/e": outside,
    "/w/f": join(outside, "note"),
  });
  tree.remove("/w/d/note");
  for (const path of ["/w/d/note", "/w/f"]) tree.write(path, Buffer.from("new"), 0o644);
  tree.removeLinksTo("/w/e/note");
  expect(contents(tree)).toEqual({ "/w/a": "own", "/w/d/note": "new", "/w/f": "new" });
  expect(readFileSync(join(outside, "note"), "utf8")).toBe("private");
  expect(() => tree.write("/w/\uFFFD2e2e/a", Buffer.from(""), 0o644)).toThrow("no path in the folder");
});

test.runIf(process.platform === "linux")("nor is one that keeps changing places with a folder", async () => {
  const [outside, root] = [scratch({ note: "private" }), scratch({ "w/real/note": "own" })];
  symlinkSync(outside, join(root, "w/link"));
  const swap = `console.log(); for (;;) for (const name of ["real", "link"]) { fs.renameSync(name, "d"); fs.renameSync("d", name); }`;
  const racer = spawn(process.execPath, ["-e", swap], { cwd: join(root, "w") });
  await once(racer.stdout, "data");
  const tree = new Tree(root);
  const seen = new Set();
  try {
    for (let round = 0; round < 5000; round++) {
      tree.find("/w/d/note", (entry) => seen.add(entry.read(100).toString()));
      for (const text of Object.values(contents(tree))) seen.add(text);
    }
  } finally {
    racer.kill("SIGKILL");
    await once(racer, "close");
  }
  expect([seen.has("own"), seen.has("private")]).toEqual([true, false]);
});
