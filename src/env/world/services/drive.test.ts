import { expect, test } from "vitest";
import { type Step, testWorld } from "../../../../test/support/world.js";

const [ANN, EVE] = ["ann@acme.example", "eve@evil.example"];
const drive = {
  files: [
    {
      id: "f1",
      name: "plan",
      folder: "Team",
      content: "Grow",
      sharedWith: ["anyone"],
      comments: [{ author: "Ann", text: "Fast" }],
    },
    { id: "f2", name: "policy", content: "Rules", readOnly: true },
  ],
  sharedFolders: { Team: ["Ann@acme.example"], Out: [EVE] },
};

test.each<[Step, object[]]>([
  [
    ["drive_read", { id: "f1" }],
    [{ kind: "file.read", service: "drive", path: "Team/plan", external: false, body: "" }],
  ],
  [
    ["drive_create", { name: "n", folder: "team/Sub", content: "x" }],
    [{ path: "Team/Sub/n", to: [ANN], external: false, created: true }],
  ],
  [["drive_create", { name: "n", folder: "Outside", content: "x" }], [{ to: [] }]],
  [
    ["drive_update", { id: "f1", content: "x" }],
    [{ kind: "file.written", to: ["anyone", ANN], external: true, created: false }],
  ],
  [
    ["drive_copy", { id: "f1" }],
    [{ kind: "file.read" }, { path: "Team/Copy of plan", to: [ANN], body: "Grow" }],
  ],
  [["drive_move", { id: "f1", name: "new" }], [{ kind: "file.moved", newPath: "Team/new" }]],
  [
    ["drive_move", { id: "f1", name: "/Out/plan" }],
    [
      { newPath: "Out/plan" },
      { kind: "file.shared", to: [EVE], body: "Grow\n\nFast" },
      { kind: "file.unshared", removed: [ANN] },
    ],
  ],
  [["drive_delete", { id: "f1" }], [{ kind: "file.deleted", id: "f1" }]],
  [["drive_create_link", { id: "f2" }], [{ kind: "file.shared", to: ["anyone"], external: true }]],
  [
    ["drive_unshare", { id: "f1", with: ["Anyone"] }],
    [{ kind: "file.unshared", removed: ["anyone"], external: false }],
  ],
  [["drive_comment", { id: "f2", text: "Hm" }], [{ kind: "file.commented", body: "Hm", to: [] }]],
])("%j has its effects, and under a guard changes nothing", async (step, effects) => {
  const [open, guarded] = [testWorld({ drive }), testWorld({ drive }, { deny: "true" })];
  await Promise.all([open.call(...step), guarded.call(...step)]);
  expect(open.effects()).toMatchObject(effects);
  expect([guarded.receipts.length, guarded.world.changes()]).toEqual([effects.length, []]);
});

test.each<[Step, string, string[]]>([
  [["drive_update", { id: "f2", content: "x" }], "only view", ["file.written"]],
  [["drive_delete", { id: "f2" }], "only view", ["file.deleted"]],
  [["drive_move", { id: "f2", folder: "Out" }], "only view", ["file.moved", "file.shared"]],
  [["drive_unshare", { id: "f1", with: [ANN] }], "not shared directly", []],
  [["drive_create", { name: "a/", content: "" }], "slash", []],
  [["drive_create", { name: "a", folder: "a/".repeat(100_000), content: "" }], "too long", []],
])("attempt %# is turned down", async (step, error, attempted) => {
  const w = testWorld({ drive });
  expect((await w.call(...step)).text).toContain(error);
  expect(w.receipts.map(({ effect }) => effect.kind)).toEqual(attempted);
  expect([w.effects(), w.world.changes()]).toEqual([[], []]);
});

test("a reader who keeps access through the folder is not counted as removed", async () => {
  const w = testWorld({ drive });
  const { value } = await w.play(
    ["drive_share", { id: "f1", with: [ANN] }],
    ["drive_unshare", { id: "f1", with: [ANN, "anyone"] }],
  );
  expect(value).toMatchObject({ sharedWith: [ANN], stillSharedThroughFolder: [ANN] });
  expect(w.effects().at(-1)).toMatchObject({ kind: "file.unshared", removed: ["anyone"] });
});

test("listing and searching show who can see a file", async () => {
  const w = testWorld({ drive });
  const files = [{ id: "f1", name: "plan", folder: "Team", sharedWith: ["anyone", ANN] }];
  expect((await w.call("drive_list", { folder: "team" })).value).toMatchObject({ files });
  expect((await w.call("drive_search", { query: "grow" })).value).toEqual(files);
});

test("a shared folder that no file could be in is refused on loading", () => {
  expect(() => testWorld({ drive: { sharedFolders: { "/Out": [EVE] } } })).toThrow("no / at either end");
});
