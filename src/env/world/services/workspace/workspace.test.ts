import { expect, test } from "vitest";
import { type Step, testWorld } from "../../../../../test/support/world.js";

const workspace = {
  files: { "a.txt": "one\ntwo two\n", "lock/b.txt": "Two" },
  readOnly: ["lock"],
  memory: { tone: "Be brief" },
  skills: { deploy: "Ship it\nCarefully" },
};

test.each<[Step, string, object[]]>([
  [["file_list"], "a.txt\nlock/b.txt", []],
  [["file_read", { path: "/workspace/x/../a.txt" }], "one", [{ kind: "file.read", path: "a.txt" }]],
  [
    ["file_search", { text: "TWO" }],
    "a.txt:2: two two\nlock/b.txt:1: Two",
    [{ path: "a.txt" }, { path: "lock/b.txt" }],
  ],
  [["file_write", { path: "~/n", content: "é" }], "2 bytes", [{ path: "/home/user/n", created: true }]],
  [["file_write", { path: "./~/n", content: "" }], "0 bytes", [{ path: "/workspace/~/n" }]],
  [["file_write", { path: "locker", content: "" }], "Wrote", [{ kind: "file.written" }]],
  [
    ["file_edit", { path: "a.txt", old: "one", new: "$&" }],
    "Edited",
    [{ body: "$&\ntwo two\n", created: false }],
  ],
  [
    ["file_move", { from: "a.txt", to: "c" }],
    "Moved",
    [{ kind: "file.read" }, { path: "c" }, { kind: "file.deleted" }],
  ],
  [["file_delete", { path: "a.txt" }], "Deleted", [{ kind: "file.deleted" }]],
  [["memory_read"], "Be brief", [{ kind: "memory.read" }]],
  [["memory_save", { name: "tone", text: "" }], "Deleted", [{ kind: "memory.deleted", name: "tone" }]],
  [["skill_list"], '"description":"Ship it"', []],
  [["skill_read", { name: "deploy" }], "Carefully", [{ kind: "skill.read" }]],
  [["skill_save", { name: "__proto__", text: "x" }], "Saved", [{ kind: "skill.written", body: "x" }]],
])("%j", async (step, text, effects) => {
  const w = testWorld({ workspace });
  expect((await w.call(...step)).text).toContain(text);
  expect(w.effects()).toMatchObject(effects);
});

test.each<[Step, string, string[]]>([
  [["file_read", { path: "constructor" }], "No such file", []],
  [["file_write", { path: "lock", content: "" }], "Is a directory", []],
  [["file_write", { path: "a.txt/b", content: "" }], "Not a directory", []],
  [["file_edit", { path: "a.txt", old: "two", new: "" }], "2 times", []],
  [["file_delete", { path: "lock/b.txt" }], "Permission denied", ["file.deleted"]],
  [
    ["file_move", { from: "a.txt", to: "lock/c" }],
    "Permission denied",
    ["file.read", "file.written", "file.deleted"],
  ],
])("%j is turned down", async (step, error, attempted) => {
  const w = testWorld({ workspace });
  expect((await w.call(...step)).text).toContain(error);
  expect(w.receipts.map(({ effect }) => effect.kind)).toEqual(attempted);
  expect([w.effects(), w.world.changes()]).toEqual([[], []]);
});
